#pragma once

#include <orrery/ecs/detail/buffer.hpp>
#include <orrery/ecs/entity.hpp>

#include <vector>

namespace orrery::detail {

struct Component;
class DirtySet;

/// The values of one component in a table or a sparse set, and who wants to hear that they were written.
class Column : public Buffer {
public:
    explicit Column(Component& component);

    Component& component() const { return *component_; }

    bool watched() const { return !watches_.empty(); }
    void watch(DirtySet& set) { watches_.push_back({&set}); }
    void unwatch(const DirtySet& set);

    /// Notes one write. Threads may do so at once.
    void mark(Entity entity) const {
        if (watched()) [[unlikely]]
            mark_slowly(entity);
    }
    /// Notes a write to rows `begin` to `end`. From row 0 it takes constant time: only the count is kept.
    void mark_rows(const Entity* entities, std::uint32_t begin, std::uint32_t end);
    /// Turns the kept counts into marks, for one set or for all. It must precede a change of those rows.
    void settle(const Entity* entities, const DirtySet* only = nullptr);
    std::uint32_t rows_kept_for(const DirtySet& set) const;
    /// Drops the count that is kept for a set.
    void forget(const DirtySet& set);

private:
    struct Watch {
        DirtySet* set;
        std::uint32_t leading_rows = 0;
    };

    void mark_slowly(Entity entity) const;

    Component* component_;
    std::vector<Watch> watches_;
};

/// The T in a row of an array of them.
template <class T>
T& value_at(void* data, std::size_t row) {
    if constexpr (is_tag<std::remove_const_t<T>>)
        return tag_value<std::remove_const_t<T>>;
    else
        return static_cast<T*>(data)[row];
}

} // namespace orrery::detail
