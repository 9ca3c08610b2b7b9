#pragma once

namespace orrery::detail {

class Table;

/// How what is built on a Database hears of its tables and of its life. The database owns it.
class DatabaseObserver {
public:
    DatabaseObserver() = default;
    DatabaseObserver(const DatabaseObserver&) = delete;
    DatabaseObserver& operator=(const DatabaseObserver&) = delete;
    virtual ~DatabaseObserver() = default;

    virtual void table_created(Table& table) = 0;
    /// The tables have new ids, and those that were dropped have 0.
    virtual void tables_arranged() = 0;
    /// No system runs any more.
    virtual void unlocked() = 0;
    /// Before the components and the resources are.
    virtual void database_destroyed() = 0;
};

} // namespace orrery::detail
