#pragma once

#include "storage/database_observer.hpp"
#include "tracking/value_index.hpp"

#include <memory>
#include <mutex>
#include <vector>

namespace orrery::detail {

/// All the logs of one database. It passes the database's news on to them, and owns those that nothing else does.
class WriteLogs final : public DatabaseObserver {
public:
    /// Made when first asked for, which is never while systems run.
    static WriteLogs& of(const Database& database);

    /// Keeps a log whose owner is destroyed while systems run, until those are done. Any thread may call it.
    void abandon(std::unique_ptr<WriteLog> log);

    std::vector<WriteLog*> all; ///< in the order of their making
    std::vector<std::unique_ptr<ValueIndex>> indexes;

private:
    void table_created(Table& table) override;
    void tables_arranged() override;
    void unlocked() override { abandoned_.clear(); }
    void database_destroyed() override;

    std::vector<std::unique_ptr<WriteLog>> abandoned_;
    std::mutex abandoning_;
};

} // namespace orrery::detail
