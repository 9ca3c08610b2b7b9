#pragma once

#include "storage/dirty_set.hpp"

#include <orrery/ecs/detail/database.hpp>

#include <vector>

namespace orrery::detail {

/// Watches some components, and collects the slots of the entities in which one is added or written.
class WriteLog final : public ComponentObserver {
public:
    WriteLog(Database& database, std::vector<Component*> components);
    WriteLog(const WriteLog&) = delete;
    WriteLog& operator=(const WriteLog&) = delete;
    ~WriteLog();

    /// Null once the world is gone.
    Database* database() const { return database_; }
    std::span<Component* const> components() const { return components_; }

    /// Calls `visit(entity)` for each live one in a written slot, by rising slot, and starts afresh.
    template <class F>
    void drain(const F& visit) {
        for (const auto& [table, column] : columns_) column->settle(table->entities(), &slots_);
        slots_.drain([&](std::uint32_t slot) {
            if (const Entity entity = database_->entity_at(slot)) visit(entity);
        });
    }

    /// The database calls these two.
    void table_created(Table& table);
    void database_destroyed() { database_ = nullptr; }

    void added(Entity entity, const Component& component) override;

private:
    Database* database_;
    std::vector<Component*> components_;
    std::vector<std::pair<Table*, Column*>> columns_;
    DirtySet slots_;
};

} // namespace orrery::detail
