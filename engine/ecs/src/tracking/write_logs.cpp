#include "tracking/write_logs.hpp"

#include "storage/catalog.hpp"

namespace orrery::detail {

WriteLogs& WriteLogs::of(const Database& database) {
    std::unique_ptr<DatabaseObserver>& observer = database.catalog().observer;
    if (!observer) observer = std::make_unique<WriteLogs>();
    return static_cast<WriteLogs&>(*observer);
}

void WriteLogs::abandon(std::unique_ptr<WriteLog> log) {
    const std::scoped_lock lock(abandoning_);
    abandoned_.push_back(std::move(log));
}

void WriteLogs::table_created(Table& table) {
    for (WriteLog* log : all) log->table_created(table);
}

void WriteLogs::tables_arranged() {
    for (WriteLog* log : all) log->tables_arranged();
}

void WriteLogs::database_destroyed() {
    for (WriteLog* log : all) log->database_destroyed();
}

} // namespace orrery::detail
