#include "storage/write_log.hpp"

#include "storage/catalog.hpp"

#include <algorithm>

namespace orrery::detail {

WriteLog::WriteLog(Database& database, std::vector<Component*> components)
    : database_(&database), components_(std::move(components)) {
    database.require_unlocked("start tracking changes");
    slots_.cover(database.entities().extent());
    for (Component* component : components_) {
        database.observe(*component, *this);
        if (component->sparse) component->sparse->values.watch(slots_);
    }
    for (Table* table : database.tables().subspan(1)) table_created(*table);
    database.catalog().write_logs.push_back(this);
    database.invalidate(); // queries keep whether they are watched
}

WriteLog::~WriteLog() {
    if (!database_) return;
    std::erase(database_->catalog().write_logs, this);
    for (Component* component : components_) {
        database_->unobserve(*component, *this);
        if (component->sparse) component->sparse->values.unwatch(slots_);
    }
    for (const auto& [table, column] : columns_) {
        column->unwatch(slots_);
        table->watched = std::ranges::any_of(table->columns(), &Column::watched);
    }
    database_->invalidate();
}

void WriteLog::table_created(Table& table) {
    for (const Component* component : components_) {
        Column* const column = component->column_in(table.id());
        if (!column) continue;
        column->watch(slots_);
        table.watched = true;
        columns_.emplace_back(&table, column);
    }
}

void WriteLog::added(Entity entity, const Component& /*component*/) {
    slots_.cover(database_->entities().extent());
    slots_.mark(entity);
}

} // namespace orrery::detail
