#pragma once

#include <orrery/reflect/type.hpp>

#include <type_traits>

namespace orrery::reflect {

/// Refines one field. The calls chain.
class FieldOptions {
public:
    FieldOptions(Type& owner, std::size_t index) : owner_(&owner), index_(index) {}

    FieldOptions& doc(std::string_view text);
    /// Loading refuses a number outside it. In a list or a vector it holds for each element.
    FieldOptions& range(double min, double max = Range{}.max);
    /// The key in files, where it is not the member's name.
    FieldOptions& rename(std::string_view key);
    /// A key that older files used, and that still loads.
    FieldOptions& formerly(std::string_view key);
    /// Says that the string is the path of a file of that kind, or empty.
    FieldOptions& asset(std::string_view kind);
    /// For a component's own Entity field, without which the component means nothing. A scene must name another entity
    /// in it, and saving leaves the component out once that entity is gone.
    FieldOptions& partner();
    /// See Role.
    FieldOptions& reported();
    FieldOptions& hidden();
    FieldOptions& transient();
    /// For a field of the type UnknownKeys: loading puts there what no field claims, at any depth.
    FieldOptions& keeps_unknown_keys();

private:
    Field& field() const { return owner_->fields[index_]; }

    Type* owner_;
    std::size_t index_;
};

namespace detail {
FieldOptions stored_field(Type& owner, const Type& type, const void* object, const void* member, std::string_view name);
FieldOptions computed_field(Type& owner, const Type& type, std::string_view name, void (*get)(const void*, void*),
                            void (*set)(void*, const void*));
void name_enumerator(Type& owner, std::string_view name, std::int64_t value);

template <class F>
constexpr void require_stateless() {
    static_assert(std::is_empty_v<F>, "pass a lambda that captures nothing");
}
} // namespace detail

/// Refines what is found by itself. It is handed to `static void describe(Describe<T>&)` in T, or else to a free
/// function of that name beside T. A description that contradicts itself throws std::logic_error.
template <class T>
class Describe {
public:
    Describe(Type& type, const T& sample) : type_(type), sample_(sample) {}

    Describe& doc(std::string_view text) { return type_.doc = text, *this; }
    /// The heading under which the reference and menus list it.
    Describe& category(std::string_view text) { return type_.category = text, *this; }
    /// Files show the struct as its only field: `["a", "b"]` and not `{"values": ["a", "b"]}`.
    Describe& transparent() { return type_.transparent = true, *this; }
    /// The engine rebuilds it from other state, so it is not saved.
    Describe& derived() { return type_.derived = true, *this; }

    /// A key that it was registered under before, and that scenes and snapshots may still give.
    Describe& formerly(std::string_view key) { return type_.former_keys.emplace_back(key), *this; }

    /// For a field that is gone, or has changed its meaning and so its name. Where a scene or a snapshot has it,
    /// `void apply(T&, const Old&)` is called once the other fields are read, in the order of declaration.
    template <class Old, class Apply>
    Describe& migrate(std::string_view name, Apply) {
        detail::require_stateless<Apply>();
        const auto apply = [](void* object, const void* old) {
            Apply{}(*static_cast<T*>(object), *static_cast<const Old*>(old));
        };
        type_.migrations.push_back({std::string(name), &type_of<Old>(), apply});
        return *this;
    }

    /// A field of an aggregate. With a name, it also adds a field to a class that is no aggregate.
    template <class F, class Owner>
    FieldOptions field(F Owner::* member, std::string_view name = {}) {
        return detail::stored_field(type_, type_of<F>(), &sample_, &(sample_.*member), name);
    }

    /// A field that is worked out from the others by `F get(const T&)`. With `void set(T&, const F&)` files can
    /// give it too; the stored fields are loaded after it.
    template <class Get, class Set = std::nullptr_t>
    FieldOptions computed(std::string_view name, Get, Set = nullptr) {
        using F = std::remove_cvref_t<decltype(std::declval<Get>()(sample_))>;
        detail::require_stateless<Get>();
        void (*set)(void*, const void*) = nullptr;
        if constexpr (!std::is_null_pointer_v<Set>) {
            detail::require_stateless<Set>();
            set = [](void* owner, const void* value) { Set{}(*static_cast<T*>(owner), *static_cast<const F*>(value)); };
        }
        auto get = [](const void* owner, void* value) {
            *static_cast<F*>(value) = Get{}(*static_cast<const T*>(owner));
        };
        return detail::computed_field(type_, type_of<F>(), name, get, set);
    }

    /// Replaces loading with `void load(T&, const Value&, Decoder&)`, which is never given null.
    template <class Load>
    Describe& load(Load) {
        detail::require_stateless<Load>();
        type_.load = [](void* object, const Value& value, Decoder& decoder) {
            Load{}(*static_cast<T*>(object), value, decoder);
        };
        return *this;
    }

    /// Replaces dumping and saving with `Value dump(const T&, Encoder&)`. Hashing still goes by the fields.
    template <class Dump>
    Describe& dump(Dump) {
        detail::require_stateless<Dump>();
        type_.dump = [](const void* object, Encoder& encoder) -> Value {
            return Dump{}(*static_cast<const T*>(object), encoder);
        };
        return *this;
    }

    /// For a struct that holds objects of any type: `std::vector<Part> list(T&)` gives them, changing nothing. They are
    /// hashed and their references resolve. Reading and writing them is for `load` and `dump`; a snapshot's reader
    /// calls `void* add(T&, std::string_view key, const Type&)` for each, which returns a default object to fill.
    template <class List, class Add>
    Describe& parts(List, Add) {
        detail::require_stateless<List>();
        detail::require_stateless<Add>();
        type_.add_part = [](void* object, std::string_view key, const Type& type) -> void* {
            return Add{}(*static_cast<T*>(object), key, type);
        };
        type_.parts = [](void* object) -> std::vector<Part> { return List{}(*static_cast<T*>(object)); };
        return *this;
    }

    // Snapshot files hold every stored field bit for bit, and pass over `load` and `dump`.

    /// For a class whose fields do not have its state: they hold `S get(const T&)` in its place, and hand that to
    /// `void set(T&, S&&)`. It may throw an exception that says what is wrong with the value.
    template <class Get, class Set>
    Describe& saved_as(Get, Set) {
        using S = std::remove_cvref_t<decltype(std::declval<Get>()(sample_))>;
        detail::require_stateless<Get>();
        detail::require_stateless<Set>();
        type_.stand_in = {
            &type_of<S>,
            [](const void* object, void* out) { *static_cast<S*>(out) = Get{}(*static_cast<const T*>(object)); },
            [](void* object, void* in) { Set{}(*static_cast<T*>(object), static_cast<S&&>(*static_cast<S*>(in))); }};
        return *this;
    }

    /// `void finish(T&)` works out transient fields once the others are read from one, and may throw in the same way.
    template <class Finish>
    Describe& restored(Finish) {
        detail::require_stateless<Finish>();
        type_.restored = [](void* object) { Finish{}(*static_cast<T*>(object)); };
        return *this;
    }

    /// Names a value of an enum, or renames it. Values from -16 to 127 of a scoped enum are found by themselves.
    Describe& value(std::string_view name, const T& enumerator)
        requires std::is_enum_v<T>
    {
        detail::name_enumerator(type_, name, static_cast<std::int64_t>(enumerator));
        return *this;
    }

private:
    Type& type_;
    const T& sample_;
};

} // namespace orrery::reflect
