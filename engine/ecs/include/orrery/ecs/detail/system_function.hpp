// Turns a function into a loop that is compiled with it, behind a signature that the scheduler knows.
#pragma once

#include <orrery/ecs/detail/argument.hpp>
#include <orrery/ecs/inspect.hpp>

#include <utility>

namespace orrery {
class Random;
struct Dt;
} // namespace orrery

namespace orrery::detail {

/// A system's or a condition's function, owned, with its type erased.
class SystemFunction {
public:
    struct Type {
        /// Calls it on some runs, or once if it takes no rows. Returns a condition's answer.
        bool (*run)(void* function, const Call& call, const Run* first, const Run* last);
        void (*bind)(Binder& binder);
        void (*destroy)(void* function);
        SystemForm form;
        bool captures; ///< whether it holds state, which the scheduler cannot see into
        bool mutates;  ///< whether a call may change that state
    };

    SystemFunction(const Type& type, void* function) : type_(type), function_(function) {}
    SystemFunction(SystemFunction&& other) noexcept
        : type_(other.type_), function_(std::exchange(other.function_, nullptr)) {}
    SystemFunction& operator=(SystemFunction&&) = delete;
    ~SystemFunction() { type_.destroy(function_); }

    const Type& type() const { return type_; }
    bool operator()(const Call& call, const Run* first = nullptr, const Run* last = nullptr) const {
        return type_.run(function_, call, first, last);
    }

private:
    Type type_;
    void* function_;
};

template <class F, class Result, bool mutates, class Indices, class... Ps>
struct Kernel;

template <class F, class Result, bool mutates, std::size_t... I, class... Ps>
struct Kernel<F, Result, mutates, std::index_sequence<I...>, Ps...> {
    using Returns = Result;

    template <Role role>
    static constexpr bool takes = ((Argument<Ps>::role == role) || ...);
    template <class T>
    static constexpr int count = occurrences<T, std::remove_cvref_t<Ps>...>;

    static constexpr SystemForm form = takes<Role::World>                        ? SystemForm::WholeWorld
                                       : takes<Role::Slice>                      ? SystemForm::PerTable
                                       : takes<Role::Row> || takes<Role::Filter> ? SystemForm::PerEntity
                                                                                 : SystemForm::PerFrame;

    static_assert(all_distinct<typename Argument<Ps>::Value...>,
                  "A component or resource is taken twice: take it once, without const if it is written at all");
    static_assert(!(takes<Role::Row> && takes<Role::Slice>),
                  "A system takes either one entity's components or spans of a table's, not both");
    static_assert(form != SystemForm::WholeWorld || 1 + count<Dt> + count<Random> == sizeof...(Ps),
                  "A whole-world system takes World&, and besides it only Dt and Random");
    static_assert(form != SystemForm::PerTable || count<Random> == 0,
                  "A per-table system takes RandomStreams, and asks it for each entity's Random");
    static_assert(form != SystemForm::PerEntity || !std::is_pointer_v<F>,
                  "Write system<function>(name), not system(name, function), so that the loop can inline it");

    static void bind([[maybe_unused]] Binder& binder) { (binder.end_param(Argument<Ps>::bind(binder)), ...); }

    static bool run(void* erased, const Call& call, const Run* first, const Run* last) {
        F& function = *static_cast<F*>(erased);
        if constexpr (form == SystemForm::PerEntity) {
            for (; first != last; ++first) {
                if (first + 1 != last && first[1].begin == 0) prefetch_start(first[1], sizeof...(Ps));
                if constexpr ((Argument<Ps>::isolated && ...))
                    isolated_rows(function, call, *first, Argument<Ps>::source(call, *first, I)...);
                else
                    rows(function, call, *first, Argument<Ps>::source(call, *first, I)...);
            }
        } else if constexpr (form == SystemForm::PerTable) {
            for (; first != last; ++first) whole(function, call, *first);
        } else if constexpr (std::is_same_v<Result, bool>) {
            return whole(function, call, Run{});
        } else {
            whole(function, call, Run{});
        }
        return true;
    }

    static Result whole(F& function, [[maybe_unused]] const Call& call, [[maybe_unused]] const Run& run) {
        return function(static_cast<Ps>(lvalue(Argument<Ps>::whole(call, run, I)))...);
    }

    // A member template, because only a per-entity system's arguments all have a Source.
    template <class... Sources>
    [[gnu::always_inline]] static void rows(F& function, const Call call, const Run& run, Sources*... sources) {
        const Entity* const entities = run.entities;
        for (std::size_t row = run.begin, end = run.end; row < end; ++row)
            function(static_cast<Ps>(lvalue(Argument<Ps>::fetch(sources, call, entities, row)))...);
    }

    // Columns and resources never overlap. Saying so lets the compiler load a resource once, and vectorise unchecked.
    template <class... Sources>
    static void isolated_rows(F& function, const Call& call, const Run& run, Sources* __restrict... sources) {
        rows(function, call, run, sources...);
    }

    static SystemFunction erase(F&& function) {
        return {{run, bind, [](void* erased) { delete static_cast<F*>(erased); }, form,
                 !std::is_empty_v<F> && !std::is_pointer_v<F>, mutates && !std::is_empty_v<F>},
                new F(std::move(function))};
    }
};

template <class F, class Result, bool mutates, class... Ps>
using KernelFor = Kernel<F, Result, mutates, std::index_sequence_for<Ps...>, Ps...>;

template <class F, class R, class... Ps>
KernelFor<F, R, false, Ps...> deduce_kernel(R (*)(Ps...));
template <class F, class R, class C, class... Ps>
KernelFor<F, R, false, Ps...> deduce_kernel(R (C::*)(Ps...) const);
template <class F, class R, class C, class... Ps>
KernelFor<F, R, true, Ps...> deduce_kernel(R (C::*)(Ps...));

/// A function that is part of a type, and so can be inlined.
template <auto function>
struct Inlined {
    static constexpr auto signature = +function;

    template <class... Args>
    decltype(auto) operator()(Args&&... args) const {
        return function(std::forward<Args>(args)...);
    }
};

template <class F>
constexpr auto signature_of() {
    if constexpr (std::is_pointer_v<F>)
        return F{};
    else if constexpr (requires { F::signature; })
        return F::signature;
    else {
        static_assert(
            requires { &F::operator(); },
            "A system's parameters say what it reads and writes: give them types, not auto");
        return &F::operator();
    }
}

template <class F>
using KernelOf = decltype(deduce_kernel<F>(signature_of<F>()));

template <class F>
SystemFunction make_system(F function) {
    static_assert(std::is_void_v<typename KernelOf<F>::Returns>, "A system returns nothing");
    return KernelOf<F>::erase(std::move(function));
}

template <class F>
SystemFunction make_condition(F function) {
    static_assert(std::is_same_v<typename KernelOf<F>::Returns, bool> && KernelOf<F>::form == SystemForm::PerFrame,
                  "A condition returns bool, and takes what a per-frame system can, such as Res<const T> or a Query");
    return KernelOf<F>::erase(std::move(function));
}

} // namespace orrery::detail
