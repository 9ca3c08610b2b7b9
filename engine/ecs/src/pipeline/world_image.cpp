#include "pipeline/pipeline.hpp"
#include "storage/catalog.hpp"
#include "tracking/write_logs.hpp"

#include <orrery/ecs/detail/world_image.hpp>
#include <orrery/ecs/world.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

void require_between_frames(const World& world, const char* action) {
    if (world.runtime().depth != 0 || world.runtime().events.delivering() || !world.database().direct())
        throw Error(std::string("cannot ") + action + " a snapshot during a frame, a callback or a loop over a query");
}

bool holds_game(const Table& table) {
    return table.size() != 0 && !table.entities()[0].in_pipeline();
}

Copies copies_of(const Component& component, const Copiers& copiers) {
    return {component.info, component.info.move ? copiers.of_component(component) : Copier{}};
}

void save_table(const Table& table, const Copiers& copiers, TableImage& image) {
    const std::span<const Column> columns = table.columns();
    const auto component_of = [](const Column& column) { return &column.component(); };
    const std::size_t rows = holds_game(table) ? table.size() : 0;
    if (!std::ranges::equal(image.components, columns, {}, {}, component_of)) {
        image.columns.clear();
        image.components.resize(columns.size());
        std::ranges::transform(columns, image.components.begin(), component_of);
    }
    image.entities.assign(table.entities(), table.entities() + rows);
    for (Copies& copies : image.columns) copies.clear();
    for (std::size_t i = 0; rows != 0 && i < columns.size(); ++i) {
        if (i == image.columns.size()) image.columns.push_back(copies_of(columns[i].component(), copiers));
        image.columns[i].append(columns[i].data(), rows);
    }
}

void save_storage(const Database& database, const Copiers& copiers, WorldImage& image) {
    database.entities().save(image.ids);
    const std::span<Table* const> tables = database.tables().subspan(1);
    image.tables.resize(tables.size());
    for (std::size_t i = 0; i < tables.size(); ++i) save_table(*tables[i], copiers, image.tables[i]);

    image.sparse.clear();
    for (const SparseSet& set : database.catalog().sparse_sets) {
        Component& component = set.values.component();
        for (std::size_t row = 0; row < set.entities().size(); ++row) {
            if (set.entities()[row].in_pipeline()) continue;
            if (image.sparse.empty() || image.sparse.back().component != &component)
                image.sparse.push_back({&component, {}, copies_of(component, copiers)});
            image.sparse.back().entities.push_back(set.entities()[row]);
            image.sparse.back().values.append(set.values.at(row), 1);
        }
    }
    const std::span<const HierarchyLinks> links = database.catalog().hierarchy.links();
    image.links.assign(links.begin(), links.end());
}

/// All that can fail for want of memory, while the world is still whole.
std::vector<Table*> make_room(Database& database, const WorldImage& image) {
    std::vector<Table*> tables;
    for (const TableImage& saved : image.tables) {
        Table& table = *tables.emplace_back(&database.table_for(saved.components));
        if (saved.entities.size() > table.size()) table.reserve(saved.entities.size() - table.size());
    }
    return tables;
}

void clear_storage(Database& database) {
    for (Table* table : database.tables().subspan(1))
        if (holds_game(*table)) table->clear();
    for (SparseSet& set : database.catalog().sparse_sets)
        for (auto row = static_cast<std::uint32_t>(set.entities().size()); row-- > 0;)
            if (const Entity entity = set.entities()[row]; !entity.in_pipeline()) set.erase(entity, row);
}

void fill_storage(Database& database, const WorldImage& image) {
    database.entities().restore(image.ids);
    for (std::uint32_t id = 1; id <= image.tables.size(); ++id) {
        const TableImage& saved = image.tables[id - 1];
        const auto rows = static_cast<std::uint32_t>(saved.entities.size());
        if (rows == 0) continue;
        std::ranges::copy(saved.entities, database.tables()[id]->push_many(rows));
        for (std::size_t i = 0; i < saved.columns.size(); ++i)
            saved.columns[i].copy_to(saved.components[i]->column_in(id)->data(), 0, rows);
    }
    for (const ValuesImage& saved : image.sparse) {
        SparseSet& set = *saved.component->sparse;
        for (std::size_t i = 0; i < saved.entities.size(); ++i) {
            const std::uint32_t row = set.push(saved.entities[i]);
            saved.values.copy_to(set.values.at(row), i, 1);
        }
    }
    database.catalog().hierarchy.restore(image.links);
    database.invalidate();
}

void save_logs(const Database& database, WorldImage& image) {
    std::size_t count = 0;
    for (WriteLog* log : WriteLogs::of(database).all) {
        if (!log->is_saved()) continue;
        if (count == image.logs.size()) image.logs.emplace_back();
        LogImage& saved = image.logs[count++];
        if (saved.is_set != log->is_set()) saved = {.is_set = log->is_set()};
        saved.owner = *log->owner;
        log->save(saved);
    }
    image.logs.resize(count);
}

// An owner's logs are told apart by the order of their making.
void restore_logs(const Database& database, const WorldImage& image) {
    std::vector<const LogImage*> unclaimed;
    unclaimed.reserve(image.logs.size());
    for (const LogImage& saved : image.logs) unclaimed.push_back(&saved);
    for (WriteLog* log : WriteLogs::of(database).all) {
        const auto found = std::ranges::find_if(unclaimed, [log](const LogImage* saved) {
            return saved && log->is_saved() && saved->owner == *log->owner && saved->is_set == log->is_set();
        });
        log->after_restore(found == unclaimed.end() ? nullptr : std::exchange(*found, nullptr), image.foreign);
    }
}

} // namespace

void take_image(const World& world, const Copiers& copiers, WorldImage& image) {
    require_between_frames(world, "take");
    image.foreign = false;
    save_storage(world.database(), copiers, image);
    save_logs(world.database(), image);
    image.channels.clear();
    for (const auto& channel : world.runtime().events.channels()) channel->save(image.channels, copiers);
    world.runtime().pipeline->save(image.pipeline);
}

void restore_image(World& world, const WorldImage& image) {
    require_between_frames(world, "restore");
    Database& database = world.database();
    Runtime& runtime = world.runtime();
    runtime.pipeline->match_start(image.pipeline);
    std::vector<Table*> tables = make_room(database, image);

    for (WriteLog* log : WriteLogs::of(database).all) log->before_restore();
    clear_storage(database);
    database.arrange_tables(std::move(tables));
    fill_storage(database, image);
    restore_logs(database, image);

    runtime.events.drop_undelivered();
    for (const auto& channel : runtime.events.channels()) {
        const auto saved = std::ranges::find(image.channels, channel.get(), &ChannelImage::channel);
        channel->restore(saved == image.channels.end() ? nullptr : &*saved);
    }
    runtime.pipeline->restore(image.pipeline);
}

} // namespace orrery::detail
