#pragma once

#include <orrery/ecs/entity.hpp>

#include <cstddef>

namespace orrery {

/// Makes its entity a child, which is despawned with its parent. Set it to move the child; remove it to detach.
/// A dead parent or a cycle is an error, and leaves the tree as it was.
struct Parent {
    static constexpr bool immutable = true;
    Entity entity;
};

namespace detail {
class Hierarchy;
Entity next_sibling(const Hierarchy& hierarchy, Entity entity);
} // namespace detail

/// An entity's children, in the order in which they got their parent. A loop may despawn or move the one it is at.
class Children {
public:
    class Iterator {
    public:
        using value_type = Entity;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        Iterator(const detail::Hierarchy& hierarchy, Entity first) : hierarchy_(&hierarchy), next_(first) { ++*this; }

        Entity operator*() const { return current_; }
        Iterator& operator++() {
            current_ = next_;
            if (current_) next_ = detail::next_sibling(*hierarchy_, current_);
            return *this;
        }
        Iterator operator++(int) {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator& other) const { return current_ == other.current_; }

    private:
        const detail::Hierarchy* hierarchy_ = nullptr;
        Entity current_;
        Entity next_;
    };

    Children(const detail::Hierarchy& hierarchy, Entity first) : hierarchy_(&hierarchy), first_(first) {}

    Iterator begin() const { return {*hierarchy_, first_}; }
    Iterator end() const { return {}; }
    bool empty() const { return !first_; }

private:
    const detail::Hierarchy* hierarchy_;
    Entity first_;
};

} // namespace orrery
