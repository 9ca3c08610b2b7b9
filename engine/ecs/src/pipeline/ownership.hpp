// One writer: a component that names its owner is written by that system alone.
#pragma once

#include "pipeline/system_list.hpp"

namespace orrery::detail {

/// Throws, naming both, if a system declares a write to another's component on entities that both can match.
void check_owners(const System& system);
void check_owners(const SystemList& systems);

/// Holds a system to the rule where its parameters could not show a write: in its commands, or with the whole world.
class OwnerGuard final : WriteGuard {
public:
    OwnerGuard(Database& database, const System& system);
    OwnerGuard(const OwnerGuard&) = delete;
    OwnerGuard& operator=(const OwnerGuard&) = delete;
    ~OwnerGuard() { database_->write_guard = previous_; }

private:
    void check(const Component& component, Entity entity) const override;
    void check(const QueryState& query) const override;

    Database* database_;
    const System* system_;
    const WriteGuard* previous_;
};

} // namespace orrery::detail
