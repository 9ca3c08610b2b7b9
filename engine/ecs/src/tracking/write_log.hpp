#pragma once

#include <orrery/ecs/detail/query_state.hpp>

#include <string>
#include <vector>

namespace orrery::detail {

struct LogImage;

/// Holds a query, so that a class can have one before its WriteLog is made.
struct OwnQuery {
    QueryState query;
};

/// Collects the slots of the entities in which some components are written. What it does about components that come
/// and go is up to the class that derives from it.
///
/// It watches only the tables that its query can match. So loops elsewhere cost it nothing, and of the systems that run
/// side by side only one that conflicts with its owner can mark it. A single write by id marks it from any table.
class WriteLog : public ComponentObserver {
public:
    WriteLog(const WriteLog&) = delete;
    WriteLog& operator=(const WriteLog&) = delete;
    virtual ~WriteLog();

    /// Null once the world is gone.
    Database* database() const { return database_; }

    /// Whether the next drain will have a live entity. Its time does not grow with the writes.
    bool is_marked(Entity entity);

    /// WriteLogs calls these three.
    void table_created(Table& table);
    void tables_arranged();
    void database_destroyed() { database_ = nullptr; }

    // Images of the world. A log with an owner is in them. To any other, a restore is a change to every entity.

    /// Null or empty for none.
    const std::string* owner = nullptr;
    bool is_saved() const { return owner && !owner->empty(); }
    virtual bool is_set() const { return false; }
    virtual void save(LogImage& image);
    /// While the entities of before are still there.
    virtual void before_restore() { forget(); }
    /// `image` is null if it is not saved, or the world's image has none for it.
    virtual void after_restore(const LogImage* image, bool foreign);

protected:
    /// It hears of writes to `written`, and observes every component that decides whether `query` matches.
    /// `only` becomes its `only_with`.
    WriteLog(const QueryState& query, std::vector<Component*> written, const Component* only = nullptr);

    std::span<Component* const> written() const { return written_; }
    bool watches(const Component& component) const;
    void mark(Entity entity) {
        if (entity.in_pipeline()) return;
        slots_.cover(entity.index() + std::size_t{1});
        slots_.mark(entity);
    }
    /// Makes room for writes to an entity that may come to match.
    void cover(Entity entity) {
        if (!entity.in_pipeline()) slots_.cover(entity.index() + std::size_t{1});
    }
    /// Calls `visit(slot)` for each marked one in rising order, and starts afresh.
    template <class F>
    void drain(const F& visit) {
        for (const auto& [table, column] : columns_) column->settle(table->entities(), &slots_);
        slots_.drain(visit);
    }
    void forget();
    void mark_all();
    /// How many writes loops have noted by the row count, and which are not yet marks.
    std::size_t rows_written() const;

private:
    Database* database_;
    const QueryState* query_;
    std::vector<Component*> written_;
    std::vector<Component*> observed_;
    std::vector<std::pair<Table*, Column*>> columns_;
    DirtySet slots_;
};

} // namespace orrery::detail
