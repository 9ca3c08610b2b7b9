#pragma once

#include "tracking/filter_node.hpp"

#include <orrery/ecs/detail/query_state.hpp>

#include <span>
#include <vector>

namespace orrery::detail {

class ValueIndex;

/// A Filter whose components were looked up in one world.
class BoundFilter {
public:
    BoundFilter() = default;
    /// Every component that it tests must be known to the world.
    BoundFilter(Filter filter, const Database& database);

    const Filter& source() const { return filter_; }
    bool passes_all() const { return steps_.empty(); }
    /// A test of a component that the entity lacks fails.
    bool passes(Entity entity) const { return steps_.empty() || passes(0, entity); }
    /// Appends all the entities that pass, and perhaps others, if these indexes can tell. Otherwise false.
    bool narrow(std::span<ValueIndex* const> indexes, std::vector<Entity>& out) const;

private:
    /// In prefix order, so a first operand follows its operator.
    struct Step {
        const FilterNode* node; // null passes everything
        const Component* component = nullptr;
        std::size_t second = 0;
    };

    void add(const Filter& filter);
    bool passes(std::size_t step, Entity entity) const;
    bool narrow(std::size_t step, std::span<ValueIndex* const> indexes, std::vector<Entity>& out) const;

    Filter filter_;
    const Database* database_ = nullptr;
    std::vector<Step> steps_;
};

} // namespace orrery::detail
