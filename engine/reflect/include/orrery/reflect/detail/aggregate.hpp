// Finds the members of an aggregate with structured bindings, and their names in the compiler's function signatures.
#pragma once

#include <cstddef>
#include <utility>

namespace orrery::reflect::detail {

inline constexpr std::size_t max_members = 48;

/// `accepts<T>` tells whether T has at least N members; `visit` calls a function with exactly N.
template <std::size_t N>
struct Binder;

template <>
struct Binder<0> {
    template <class T, class F>
    static constexpr auto visit(T&, F function) {
        return function();
    }
};

#define ORRERY_DETAIL_LIST_1(each) each(1)
#define ORRERY_DETAIL_LIST_2(each) ORRERY_DETAIL_LIST_1(each), each(2)
#define ORRERY_DETAIL_LIST_3(each) ORRERY_DETAIL_LIST_2(each), each(3)
#define ORRERY_DETAIL_LIST_4(each) ORRERY_DETAIL_LIST_3(each), each(4)
#define ORRERY_DETAIL_LIST_5(each) ORRERY_DETAIL_LIST_4(each), each(5)
#define ORRERY_DETAIL_LIST_6(each) ORRERY_DETAIL_LIST_5(each), each(6)
#define ORRERY_DETAIL_LIST_7(each) ORRERY_DETAIL_LIST_6(each), each(7)
#define ORRERY_DETAIL_LIST_8(each) ORRERY_DETAIL_LIST_7(each), each(8)
#define ORRERY_DETAIL_LIST_9(each) ORRERY_DETAIL_LIST_8(each), each(9)
#define ORRERY_DETAIL_LIST_10(each) ORRERY_DETAIL_LIST_9(each), each(10)
#define ORRERY_DETAIL_LIST_11(each) ORRERY_DETAIL_LIST_10(each), each(11)
#define ORRERY_DETAIL_LIST_12(each) ORRERY_DETAIL_LIST_11(each), each(12)
#define ORRERY_DETAIL_LIST_13(each) ORRERY_DETAIL_LIST_12(each), each(13)
#define ORRERY_DETAIL_LIST_14(each) ORRERY_DETAIL_LIST_13(each), each(14)
#define ORRERY_DETAIL_LIST_15(each) ORRERY_DETAIL_LIST_14(each), each(15)
#define ORRERY_DETAIL_LIST_16(each) ORRERY_DETAIL_LIST_15(each), each(16)
#define ORRERY_DETAIL_LIST_17(each) ORRERY_DETAIL_LIST_16(each), each(17)
#define ORRERY_DETAIL_LIST_18(each) ORRERY_DETAIL_LIST_17(each), each(18)
#define ORRERY_DETAIL_LIST_19(each) ORRERY_DETAIL_LIST_18(each), each(19)
#define ORRERY_DETAIL_LIST_20(each) ORRERY_DETAIL_LIST_19(each), each(20)
#define ORRERY_DETAIL_LIST_21(each) ORRERY_DETAIL_LIST_20(each), each(21)
#define ORRERY_DETAIL_LIST_22(each) ORRERY_DETAIL_LIST_21(each), each(22)
#define ORRERY_DETAIL_LIST_23(each) ORRERY_DETAIL_LIST_22(each), each(23)
#define ORRERY_DETAIL_LIST_24(each) ORRERY_DETAIL_LIST_23(each), each(24)
#define ORRERY_DETAIL_LIST_25(each) ORRERY_DETAIL_LIST_24(each), each(25)
#define ORRERY_DETAIL_LIST_26(each) ORRERY_DETAIL_LIST_25(each), each(26)
#define ORRERY_DETAIL_LIST_27(each) ORRERY_DETAIL_LIST_26(each), each(27)
#define ORRERY_DETAIL_LIST_28(each) ORRERY_DETAIL_LIST_27(each), each(28)
#define ORRERY_DETAIL_LIST_29(each) ORRERY_DETAIL_LIST_28(each), each(29)
#define ORRERY_DETAIL_LIST_30(each) ORRERY_DETAIL_LIST_29(each), each(30)
#define ORRERY_DETAIL_LIST_31(each) ORRERY_DETAIL_LIST_30(each), each(31)
#define ORRERY_DETAIL_LIST_32(each) ORRERY_DETAIL_LIST_31(each), each(32)
#define ORRERY_DETAIL_LIST_33(each) ORRERY_DETAIL_LIST_32(each), each(33)
#define ORRERY_DETAIL_LIST_34(each) ORRERY_DETAIL_LIST_33(each), each(34)
#define ORRERY_DETAIL_LIST_35(each) ORRERY_DETAIL_LIST_34(each), each(35)
#define ORRERY_DETAIL_LIST_36(each) ORRERY_DETAIL_LIST_35(each), each(36)
#define ORRERY_DETAIL_LIST_37(each) ORRERY_DETAIL_LIST_36(each), each(37)
#define ORRERY_DETAIL_LIST_38(each) ORRERY_DETAIL_LIST_37(each), each(38)
#define ORRERY_DETAIL_LIST_39(each) ORRERY_DETAIL_LIST_38(each), each(39)
#define ORRERY_DETAIL_LIST_40(each) ORRERY_DETAIL_LIST_39(each), each(40)
#define ORRERY_DETAIL_LIST_41(each) ORRERY_DETAIL_LIST_40(each), each(41)
#define ORRERY_DETAIL_LIST_42(each) ORRERY_DETAIL_LIST_41(each), each(42)
#define ORRERY_DETAIL_LIST_43(each) ORRERY_DETAIL_LIST_42(each), each(43)
#define ORRERY_DETAIL_LIST_44(each) ORRERY_DETAIL_LIST_43(each), each(44)
#define ORRERY_DETAIL_LIST_45(each) ORRERY_DETAIL_LIST_44(each), each(45)
#define ORRERY_DETAIL_LIST_46(each) ORRERY_DETAIL_LIST_45(each), each(46)
#define ORRERY_DETAIL_LIST_47(each) ORRERY_DETAIL_LIST_46(each), each(47)
#define ORRERY_DETAIL_LIST_48(each) ORRERY_DETAIL_LIST_47(each), each(48)
#define ORRERY_DETAIL_NAME(n) member##n
// Empty braces fill exactly one member, even an array, where a value convertible to anything would be spread over it.
// clang-format off
#define ORRERY_DETAIL_BRACES(n) {}
#define ORRERY_DETAIL_BIND(n)                                                                          \
    template <>                                                                                        \
    struct Binder<n> {                                                                                 \
        template <class T>                                                                             \
        static constexpr bool accepts = requires { T{ORRERY_DETAIL_LIST_##n(ORRERY_DETAIL_BRACES)}; }; \
        template <class T, class F>                                                                    \
        static constexpr auto visit(T& object, F function) {                                           \
            auto& [ORRERY_DETAIL_LIST_##n(ORRERY_DETAIL_NAME)] = object;                               \
            return function(ORRERY_DETAIL_LIST_##n(ORRERY_DETAIL_NAME));                               \
        }                                                                                              \
    };

ORRERY_DETAIL_BIND(1) ORRERY_DETAIL_BIND(2) ORRERY_DETAIL_BIND(3) ORRERY_DETAIL_BIND(4)
ORRERY_DETAIL_BIND(5) ORRERY_DETAIL_BIND(6) ORRERY_DETAIL_BIND(7) ORRERY_DETAIL_BIND(8)
ORRERY_DETAIL_BIND(9) ORRERY_DETAIL_BIND(10) ORRERY_DETAIL_BIND(11) ORRERY_DETAIL_BIND(12)
ORRERY_DETAIL_BIND(13) ORRERY_DETAIL_BIND(14) ORRERY_DETAIL_BIND(15) ORRERY_DETAIL_BIND(16)
ORRERY_DETAIL_BIND(17) ORRERY_DETAIL_BIND(18) ORRERY_DETAIL_BIND(19) ORRERY_DETAIL_BIND(20)
ORRERY_DETAIL_BIND(21) ORRERY_DETAIL_BIND(22) ORRERY_DETAIL_BIND(23) ORRERY_DETAIL_BIND(24)
ORRERY_DETAIL_BIND(25) ORRERY_DETAIL_BIND(26) ORRERY_DETAIL_BIND(27) ORRERY_DETAIL_BIND(28)
ORRERY_DETAIL_BIND(29) ORRERY_DETAIL_BIND(30) ORRERY_DETAIL_BIND(31) ORRERY_DETAIL_BIND(32)
ORRERY_DETAIL_BIND(33) ORRERY_DETAIL_BIND(34) ORRERY_DETAIL_BIND(35) ORRERY_DETAIL_BIND(36)
ORRERY_DETAIL_BIND(37) ORRERY_DETAIL_BIND(38) ORRERY_DETAIL_BIND(39) ORRERY_DETAIL_BIND(40)
ORRERY_DETAIL_BIND(41) ORRERY_DETAIL_BIND(42) ORRERY_DETAIL_BIND(43) ORRERY_DETAIL_BIND(44)
ORRERY_DETAIL_BIND(45) ORRERY_DETAIL_BIND(46) ORRERY_DETAIL_BIND(47) ORRERY_DETAIL_BIND(48)

#undef ORRERY_DETAIL_BIND
#undef ORRERY_DETAIL_BRACES
#undef ORRERY_DETAIL_NAME
    // clang-format on

    template <class T, std::size_t N = 0>
    constexpr std::size_t member_count() {
    if constexpr (requires { requires N < max_members&& Binder<N + 1>::template accepts<T>; })
        return member_count<T, N + 1>();
    else
        return N;
}

/// Gives a T's members constant addresses without constructing one, which few types allow at compile time.
template <class T>
union Unborn {
    constexpr Unborn() : nothing() {}
    constexpr ~Unborn() {}

    char nothing;
    T object;
};

template <class T>
inline constexpr Unborn<T> unborn;

template <class Member>
struct Address {
    const Member* member;
};

template <std::size_t I, class First, class... Rest>
constexpr auto nth_address(const First& first, const Rest&... rest) {
    if constexpr (I == 0)
        return Address<First>{&first};
    else
        return nth_address<I - 1>(rest...);
}

template <std::size_t I>
struct PickAddress {
    constexpr auto operator()(const auto&... members) const { return nth_address<I>(members...); }
};

template <class T, std::size_t I>
inline constexpr auto member_address = Binder<member_count<T>()>::visit(unborn<T>.object, PickAddress<I>{});

/// The compiler spells the arguments out in these, and compiled code picks the names from the text.
template <auto... Values>
const char* spell_values() {
    return __PRETTY_FUNCTION__;
}

template <auto Member>
const char* spell_member() {
    return __PRETTY_FUNCTION__;
}

template <class T>
const char* spell_type() {
    return __PRETTY_FUNCTION__;
}

} // namespace orrery::reflect::detail
