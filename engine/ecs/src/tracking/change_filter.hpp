#pragma once

#include "tracking/write_log.hpp"

#include <orrery/ecs/detail/param.hpp>

#include <vector>

namespace orrery::detail {

/// One `Changed` or `Added` field of a system's query. Before each run it hands the query the entities that pass.
class ChangeFilter final : public WriteLog, public ParamState {
public:
    /// `components` are the field's, and `since` says which of the two it is.
    ChangeFilter(QueryState& query, const std::vector<Component*>& components, Since since);

    const QueryState& query() const { return *query_; }
    std::span<Component* const> components() const { return components_; }
    Since since() const { return since_; }

    void before_run() override;
    /// What was marked meanwhile is the system's own doing, and must not set it off again.
    void after_run(bool /*succeeded*/) override { forget(); }

private:
    void added(Entity entity, const Component& component) override;
    void removing(Entity entity, const Component& component) override;

    QueryState* query_;
    std::vector<Component*> components_;
    Since since_;
    std::vector<Entity> passed_; // by rising slot
};

} // namespace orrery::detail
