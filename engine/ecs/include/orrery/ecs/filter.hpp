#pragma once

#include <orrery/ecs/detail/index_type.hpp>

#include <utility>

namespace orrery {
namespace detail {

struct FilterNode;

/// A test of one component's value.
struct FilterTest {
    const ComponentType* component;
    bool (*passes)(const void* value, const void* context);
    void* context; ///< owned
    void (*destroy)(void* context);
    const IndexType* index = nullptr; ///< of an equality, whose context is the key
    std::uint64_t key_hash = 0;
};

} // namespace detail

/// A condition on the values of an entity's components, for a tracked set. Make one with `equals` or `where`, and
/// combine them with `&&`, `||` and `!`. The default passes everything. Copies are cheap.
class Filter {
public:
    Filter() = default;
    explicit Filter(const detail::FilterTest& test);
    Filter(const Filter& other);
    Filter& operator=(Filter other) noexcept {
        std::swap(node_, other.node_);
        return *this;
    }
    ~Filter();

    friend Filter operator&&(const Filter& a, const Filter& b);
    friend Filter operator||(const Filter& a, const Filter& b);
    friend Filter operator!(const Filter& filter);

    /// For the engine's own parts. Null if it passes everything.
    const detail::FilterNode* node() const { return node_; }

private:
    explicit Filter(const detail::FilterNode* node) : node_(node) {}

    const detail::FilterNode* node_ = nullptr; // counts its references
};

/// Passes the entities whose field has this value: `equals<&Team::id>(2)`. It uses the field's index.
template <auto field>
Filter equals(typename detail::Indexed<field>::Key value) {
    using Indexed = detail::Indexed<field>;
    using Wanted = typename Indexed::Key;
    const std::uint64_t hash = Indexed::hash(value);
    return Filter({Indexed::type.component, Indexed::type.has_key, new Wanted(std::move(value)),
                   [](void* key) { delete static_cast<Wanted*>(key); }, &Indexed::type, hash});
}

/// Passes the entities for whose T `predicate` is true. It is asked when that T has changed, on any thread, so its
/// answer must depend on nothing else.
template <class T, class F>
Filter where(F predicate) {
    const auto passes = [](const void* value, const void* erased) -> bool {
        return (*static_cast<const F*>(erased))(*static_cast<const T*>(value));
    };
    return Filter({&detail::component_type<std::remove_const_t<T>>, passes, new F(std::move(predicate)),
                   [](void* erased) { delete static_cast<F*>(erased); }});
}

} // namespace orrery
