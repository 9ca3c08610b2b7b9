#include "storage/streak_changes.hpp"

#include "storage/catalog.hpp"

#include <algorithm>
#include <array>

namespace orrery::detail {
namespace {

/// Few enough that the items and rows of one step stay in the first cache from column to column.
constexpr std::size_t most_at_once = 256;

using Rows = std::array<std::uint32_t, most_at_once>;

/// The table of the first item's entity, if that is a live one of the game's.
Table* leading_table(const Database& database, Items items) {
    const Record* const record = items.entity(0).in_pipeline() ? nullptr : database.record(items.entity(0));
    return record ? database.tables()[record->table] : nullptr;
}

/// Takes the leading entities that are in `table` and that `may_leave` out of its list of entities. Notes the row that
/// each has at its turn, and calls `leave(entity, record)`. The caller then has the columns follow.
template <class MayLeave, class Leave>
std::span<const std::uint32_t> take_leading(EntityRange& records, Table& table, Items items, Rows& rows,
                                            const MayLeave& may_leave, const Leave& leave) {
    table.settle_writes();
    const std::uint32_t id = table.id();
    std::size_t taken = 0;
    for (const std::size_t most = std::min(items.count, rows.size()); taken < most; ++taken) {
        const Entity entity = items.entity(taken);
        if (!records.covers(entity.index())) break;
        Record& record = records[entity.index()];
        if (record.generation != entity.generation() || record.table != id || !may_leave(entity)) break;
        const std::uint32_t row = rows[taken] = record.row;
        records[table.pop_into(row).index()].move_to(row);
        leave(entity, record);
    }
    return {rows.data(), taken};
}

std::size_t move_leading(Database& database, Table& table, Table& target, Items items) {
    target.reserve(std::min({items.count, most_at_once, std::size_t{table.size()}}));
    Rows scratch;
    const auto rows = take_leading(
        database.entities(), table, items, scratch, [](Entity) { return true; },
        [&target, id = target.id()](Entity entity, Record& record) {
            record = Record::of(entity.generation(), id, target.push(entity));
        });
    table.follow_pops(rows, &target);
    database.invalidate();
    return rows.size();
}

} // namespace

std::size_t spawn_leading(Database& database, const BundleType& type, Items items) {
    const Bundle& bundle = database.bundle(type);
    Table& table = *bundle.table;
    if (table.observed || std::ranges::count(bundle.columns, nullptr) != 0) return 0;

    EntityRange& records = database.entities();
    const std::size_t count = std::min(items.count, most_at_once);
    table.reserve(count);
    records.make_room(static_cast<std::uint32_t>(count));
    const std::uint32_t first_row = table.size();
    Entity* const entities = table.push_many(static_cast<std::uint32_t>(count));
    for (std::uint32_t i = 0, id = table.id(); i < count; ++i) {
        if (const Entity reserved = items.entity(i))
            records.place(entities[i] = reserved, id, first_row + i);
        else
            entities[i] = records.create(id, first_row + i);
    }
    for (std::size_t i = 0; i < type.count; ++i)
        bundle.columns[i]->construct_many(first_row, count, items.first + type.offsets[i], items.stride);
    database.invalidate();
    return count;
}

std::size_t despawn_leading(Database& database, Items items) {
    Table* const table = leading_table(database, items);
    if (!table || table->observed) return 0;

    const Catalog& catalog = database.catalog();
    const bool all_alone = !catalog.hierarchy.used() && catalog.sparse_sets.empty();
    const auto only_in_its_table = [&](Entity entity) {
        return all_alone ||
               (!catalog.hierarchy.first_child(entity) &&
                std::ranges::none_of(catalog.sparse_sets, [&](const SparseSet& set) { return set.contains(entity); }));
    };
    EntityRange& records = database.entities();
    Rows scratch;
    const auto rows = take_leading(records, *table, items, scratch, only_in_its_table,
                                   [&](Entity entity, Record&) { records.release(entity); });
    table->follow_pops(rows, nullptr);
    database.invalidate();
    return rows.size();
}

std::size_t add_to_leading(Database& database, Component& component, Items items) {
    Table* const table = leading_table(database, items);
    if (!table || !component.moves_unheard() || component.column_in(table->id())) return 0;

    Table& target = database.toggled(*table, component);
    const std::size_t moved = move_leading(database, *table, target, items);
    component.column_in(target.id())
        ->construct_many(target.size() - moved, moved, items.first + value_offset(component.info), items.stride);
    return moved;
}

std::size_t remove_from_leading(Database& database, Component& component, Items items) {
    Table* const table = leading_table(database, items);
    if (!table || !component.moves_unheard() || !component.column_in(table->id())) return 0;
    return move_leading(database, *table, database.toggled(*table, component), items);
}

} // namespace orrery::detail
