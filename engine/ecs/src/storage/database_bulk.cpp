// Structural changes to many entities, a column at a time.
#include "storage/catalog.hpp"

#include <algorithm>

namespace orrery::detail {
namespace {

/// Whole tables of the game's entities, that is: systems and phases are changed one by one.
bool covers_whole_tables(const QueryState& query) {
    return std::ranges::all_of(query.runs(), [](const Run& run) {
        return run.end - run.begin == run.table->size() && !run.entities[0].in_pipeline();
    });
}

bool can_move_tables(const QueryState& query, const Component& component) {
    return query.database().direct() && component.moves_unheard() && covers_whole_tables(query);
}

} // namespace

Batch Database::append_many(Table& table, std::size_t count, bool list_ids) {
    entities_.make_room(0); // so that the extent is past the ids that commands have reserved
    if (count > Record::max_row + 1 - entities_.extent()) throw_too_many_entities();
    const std::uint32_t first_row = table.size();
    Entity* const entities = table.push_many(static_cast<std::uint32_t>(count));
    const std::uint32_t first_fresh = entities_.extent();
    entities_.create(entities, static_cast<std::uint32_t>(count), table.id(), first_row);
    ++version_;
    if (!list_ids) return Batch({});
    const std::size_t fresh = entities_.extent() - first_fresh;
    return Batch({entities, entities + (count - fresh)}, first_fresh, fresh);
}

void Database::move_table(Table& table, Table& target) {
    const std::uint32_t first_row = target.size();
    table.move_all(target);
    const Entity* const entities = target.entities();
    Record* const records = &entities_[0];
    for (std::uint32_t row = first_row, end = target.size(), id = target.id(); row < end; ++row)
        records[entities[row].index()] = Record::of(entities[row].generation(), id, row);
    ++version_;
}

// The runs below go stale as tables change, but nothing refreshes the query meanwhile, and only their tables are used.

bool Database::add_to_tables(QueryState& query, Component& component, const void* value, Fill fill) {
    if (!can_move_tables(query, component)) return false;
    for (const Run& run : query.runs()) {
        Table& table = *run.table;
        if (component.column_in(table.id())) continue;
        Table& target = toggled(table, component);
        Column& added = *component.columns[target.id()];
        if (target.size() == 0)
            added.reserve(table.size(), 0);
        else
            target.reserve(table.size());
        fill(added.at(target.size()), value, table.size());
        move_table(table, target);
    }
    return true;
}

bool Database::remove_from_tables(QueryState& query, Component& component) {
    if (!can_move_tables(query, component)) return false;
    for (const Run& run : query.runs()) {
        Table& table = *run.table;
        if (!component.column_in(table.id())) continue;
        Table& target = toggled(table, component);
        if (target.size() != 0) target.reserve(table.size());
        move_table(table, target);
    }
    return true;
}

void Database::despawn_all(QueryState& query) {
    const bool only_in_tables =
        !catalog_->hierarchy.used() &&
        std::ranges::all_of(sparse_components_, [](const Component* c) { return c->sparse->entities().empty(); }) &&
        std::ranges::none_of(query.runs(), [](const Run& run) { return run.table->observed; });

    if (!direct()) {
        for (const Entity entity : query.entities()) deferred().despawn(entity);
    } else if (only_in_tables && covers_whole_tables(query)) {
        for (const Run& run : query.runs()) {
            for (std::uint32_t row = 0; row < run.end; ++row) entities_.release(run.entities[row]);
            run.table->clear();
        }
        ++version_;
    } else {
        for (const Entity entity : query.entities()) despawn(entity);
    }
}

} // namespace orrery::detail
