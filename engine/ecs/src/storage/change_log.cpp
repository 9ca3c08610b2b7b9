#include "storage/write_log.hpp"

#include <orrery/ecs/change_log.hpp>

namespace orrery {

ChangeLog::ChangeLog(Store& store, ComponentId component)
    : log_(new detail::WriteLog(store.database(), {&store.database().component(component)})) {}

ChangeLog::~ChangeLog() {
    delete log_;
}

std::vector<Entity> ChangeLog::take() {
    const detail::Database* const database = log_->database();
    if (!database) throw Error("cannot take the changes of a world that is gone");
    database->require_unlocked("take a log of changes");
    std::vector<Entity> entities;
    log_->drain([&](Entity entity) {
        if (database->cell(entity, log_->components().front()).column) entities.push_back(entity);
    });
    return entities;
}

} // namespace orrery
