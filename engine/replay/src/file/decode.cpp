// From the bytes of a file to a snapshot in memory, for an App whose types may have changed since.
#include "archive/untyped_reader.hpp"
#include "archive/value_reader.hpp"
#include "file/contents.hpp"
#include "file/links.hpp"
#include "state.hpp"

#include <orrery/app/app.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/replay/snapshot_file.hpp>
#include <orrery/scene/files.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace orrery {
namespace replay {
namespace {

class SnapshotDecoder {
public:
    SnapshotDecoder(const App& app, SnapshotFile file)
        : app_(app),
          file_(std::move(file)),
          allowance_(file_.unpacked_size),
          reader_(file_.schema, &app.catalog()),
          state_(std::make_unique<State>(app)),
          world_(state_->world) {}

    std::unique_ptr<State> decode() {
        Contents& contents = file_.contents;
        state_->origin = Restored::FromFile;
        world_.foreign = true;
        add_pipeline();
        add_ids();
        for (const Contents::Table& table : contents.tables) add_table(table);
        for (const Contents::ByEntity& set : contents.sparse) add_loose(set.values, set.entities);
        check_loose();
        world_.links = link_children(world_, *known(parent_key).component, contents.children);
        for (Contents::Log& log : contents.logs) add_log(log);
        for (const Contents::Channel& channel : contents.channels) add_channel(channel);
        for (const Contents::Values& resource : contents.resources) add_resource(resource);
        for (const Contents::Values& saved : contents.saved) add_saved(saved);
        return std::move(state_);
    }

    /// What the file has and the game no longer does.
    std::set<std::string> left_out() const {
        std::set<std::string> all = left_out_;
        for (const std::string& place : reader_.dropped) all.insert("field " + reflect::quote(place));
        return all;
    }

private:
    struct Known {
        detail::Component* component = nullptr;
        const reflect::Type* type = nullptr;

        detail::Copies copies() const { return {component->info, copier_of(*type)}; }
    };

    Known known(std::string_view key) const {
        const detail::Database& database = app_.world().database();
        if (key == name_key) return {database.find(detail::component_type<Name>), &reflect::type_of<Name>()};
        if (key == parent_key) return {database.find(detail::component_type<Parent>), &reflect::type_of<Parent>()};
        const ComponentEntry* const entry = find_saved(app_.catalog().components(), key);
        if (!entry) return {};
        return {&database.component(entry->id), entry->type};
    }

    /// The entry that goes by the file's key, or null, and then the key is noted as left out.
    template <class Entry>
    const Entry* entry_for(std::span<const Entry> entries, const char* kind, const std::string& key) {
        const Entry* const found = find_saved(entries, key);
        if (!found) left_out_.insert(kind + (' ' + reflect::quote(key)));
        return found;
    }

    /// For an error, as it reads the whole column of names.
    std::string label_of(Entity entity) const {
        Allowance allowance(file_.unpacked_size);
        for (const Contents::Table& table : file_.contents.tables) {
            const auto names = std::ranges::find(table.columns, name_key, &Contents::Values::key);
            if (names == table.columns.end()) continue;
            for (Input in(names->bytes, &allowance); const std::uint32_t slot : table.slots) {
                const reflect::Value name = read_untyped(file_.schema, file_.schema[names->type], in)["text"];
                if (Entity(slot, file_.contents.generations[slot]) == entity && name.is_string())
                    return "entity " + reflect::quote(name.string());
            }
        }
        return "entity " + std::to_string(entity.bits());
    }

    /// Adds a value for each of `owners`.
    void read(const Contents::Values& values, std::span<const Entity> owners, const reflect::Type& type,
              detail::Copies& into) {
        const std::size_t before = into.size();
        try {
            read(values, owners.size(), type, into);
        } catch (const Unfit& error) {
            throw Unreadable(label_of(owners[into.size() - before]) + ", " + error.what());
        }
    }

    void read(const Contents::Values& values, std::size_t count, const reflect::Type& type, detail::Copies& into) {
        if (count > values.bytes.size()) throw_damaged("values of " + reflect::quote(values.key) + " are missing");
        if (!type.lifecycle.copy) throw Unreadable(reflect::quote(values.key) + " can no longer be copied");
        Input in(values.bytes, &allowance_);
        for (std::size_t i = 0; i < count; ++i) {
            reflect::Object value(type);
            reader_.read(in, values.type, values.key, type, value.data());
            into.push(value.data());
        }
    }

    void add_pipeline() {
        const detail::PipelineImage& pipeline = world_.pipeline = std::move(file_.contents.pipeline);
        const Time& time = pipeline.time;
        const auto is_sound = [](const detail::SystemImage& system) {
            return std::isfinite(system.waited) && std::isfinite(system.into_interval);
        };
        if (!std::isfinite(time.elapsed) || !(time.fixed_remainder >= 0) || !std::isfinite(time.fixed_remainder) ||
            time.in_fixed_step || !std::ranges::all_of(pipeline.systems, is_sound))
            throw_damaged("its clock is not valid");
    }

    void add_ids() {
        std::vector<detail::Record>& records = world_.ids.records;
        for (const std::uint32_t generation : file_.contents.generations)
            records.push_back(detail::Record::of(generation, 0, 0));
        for (const std::uint32_t slot : std::views::reverse(file_.contents.free_slots))
            records[slot].move_to(std::exchange(world_.ids.free, slot));
    }

    // Tables become one if all that they differed in is gone, or is now sparse.
    detail::TableImage& table_of(const std::vector<Known>& columns) {
        std::vector<detail::Component*> components;
        for (const Known& column : columns)
            if (column.component && !column.component->sparse) components.push_back(column.component);
        std::ranges::sort(components, {}, &detail::Component::id);
        if (const auto twice = std::ranges::adjacent_find(components); twice != components.end())
            throw Unreadable("an entity would have two of " + reflect::quote((*twice)->name));

        const auto [place, is_new] = tables_.try_emplace(components, world_.tables.size());
        if (!is_new) return world_.tables[place->second];
        if (world_.tables.size() == detail::Record::max_table / 2) throw_damaged("it has too many tables");
        detail::TableImage& table = world_.tables.emplace_back(detail::TableImage{components});
        for (const detail::Component* component : components)
            table.columns.push_back(std::ranges::find(columns, component, &Known::component)->copies());
        return table;
    }

    void add_table(const Contents::Table& saved) {
        std::vector<Known> columns;
        columns.reserve(saved.columns.size());
        for (const Contents::Values& column : saved.columns) columns.push_back(known(column.key));
        detail::TableImage& table = table_of(columns);
        const auto id = static_cast<std::uint32_t>(&table - world_.tables.data()) + 1;
        for (const std::uint32_t slot : saved.slots) {
            const std::uint32_t generation = file_.contents.generations[slot];
            const auto row = static_cast<std::uint32_t>(table.entities.size());
            world_.ids.records[slot] = detail::Record::of(generation, id, row);
            table.entities.emplace_back(slot, generation);
            ++world_.ids.live;
        }
        for (std::size_t i = 0; !saved.slots.empty() && i < columns.size(); ++i) {
            const auto place = std::ranges::find(table.components, columns[i].component);
            if (place == table.components.end())
                add_loose(saved.columns[i], std::span(table.entities).last(saved.slots.size()));
            else
                read(saved.columns[i], std::span(table.entities).last(saved.slots.size()), *columns[i].type,
                     table.columns[place - table.components.begin()]);
        }
    }

    /// Values that go in no table of the image.
    void add_loose(const Contents::Values& values, std::span<const Entity> entities) {
        const Known target = known(values.key);
        if (!target.component) {
            left_out_.insert("component " + reflect::quote(values.key));
            return;
        }
        if (values.key == parent_key) throw_damaged("its hierarchy is not in tables");
        std::vector<detail::ValuesImage>& sets = target.component->sparse ? world_.sparse : state_->late;
        auto set = std::ranges::find(sets, target.component, &detail::ValuesImage::component);
        detail::ValuesImage& into =
            set != sets.end() ? *set : sets.emplace_back(detail::ValuesImage{target.component, {}, target.copies()});
        into.entities.append_range(entities);
        read(values, entities, *target.type, into.values);
    }

    void check_loose() const {
        for (const detail::ValuesImage& set : world_.sparse) {
            std::vector<bool> seen(world_.ids.records.size());
            for (const Entity entity : set.entities) {
                if (seen[entity.index()])
                    throw Unreadable("an entity would have two of " + reflect::quote(set.component->name));
                seen[entity.index()] = true;
            }
        }
    }

    void add_log(Contents::Log& saved) {
        const std::size_t words = world_.ids.records.size() / 64 + 1;
        if (saved.marked.size() > words || saved.members.size() > words) throw_damaged("a tracked set is too large");
        detail::LogImage& log = world_.logs.emplace_back(detail::LogImage{.owner = std::move(saved.owner),
                                                                          .is_set = saved.is_set,
                                                                          .marked = std::move(saved.marked),
                                                                          .members = std::move(saved.members),
                                                                          .departed = std::move(saved.departed)});
        for (const auto& [entities, values] : saved.last_values) {
            const Known target = known(values.key);
            if (!target.component) continue;
            log.last_values.push_back({target.component, entities, target.copies()});
            read(values, entities, *target.type, log.last_values.back().values);
        }
    }

    void add_channel(const Contents::Channel& saved) {
        const EventEntry* const entry = entry_for(app_.catalog().events(), "event", saved.events.key);
        if (!entry) return;
        if (std::ranges::any_of(saved.readers, [&](const auto& reader) { return reader.unread > saved.count; }))
            throw_damaged("a reader of " + reflect::quote(entry->key) + " waits for more events than there are");
        detail::Channel* const channel = detail::find_channel(app_.world(), entry->key);
        world_.channels.push_back({channel, {type_of(*channel), copier_of(*entry->type)}, saved.readers});
        read(saved.events, saved.count, *entry->type, world_.channels.back().events);
    }

    void add_object(const Contents::Values& saved, Keyed object, std::vector<Keyed>& all) {
        Input in(saved.bytes, &allowance_);
        reader_.read(in, saved.type, saved.key, object.value.type(), object.value.data());
        all.push_back(std::move(object));
    }

    // Over a copy of the present one, which has the transient fields.
    void add_resource(const Contents::Values& saved) {
        const ResourceEntry* const entry = entry_for(app_.catalog().resources(), "resource", saved.key);
        if (!entry) return;
        const reflect::Type& type = *entry->type;
        if (!type.lifecycle.copy) throw Unreadable(reflect::quote(saved.key) + " can no longer be copied");
        const void* const present = entry->find(app_.world());
        add_object(saved, {entry->key, present ? reflect::Object(type, present) : reflect::Object(type)},
                   state_->resources);
    }

    void add_saved(const Contents::Values& saved) {
        if (const SavedState::Entry* const entry = entry_for(SavedState::of(app_).entries(), "state", saved.key))
            add_object(saved, {entry->key, reflect::Object(*entry->type)}, state_->saved);
    }

    const App& app_;
    SnapshotFile file_;
    Allowance allowance_;
    ValueReader reader_;
    std::unique_ptr<State> state_;
    detail::WorldImage& world_;
    std::map<std::vector<detail::Component*>, std::size_t> tables_;
    std::set<std::string> left_out_;
};

} // namespace
} // namespace replay

std::optional<Snapshot> decode_snapshot(const App& app, std::string_view bytes, std::string_view name,
                                        Diagnostics& problems) {
    const auto report = [&](Severity severity, std::string message) {
        problems.push_back({.severity = severity, .file = std::string(name), .message = std::move(message)});
    };
    try {
        replay::SnapshotDecoder decoder(app, replay::unpack(bytes));
        Snapshot snapshot(decoder.decode());
        for (const std::string& what : decoder.left_out())
            report(Severity::Warning, "this game has no " + what + ", so that is left out");
        return snapshot;
    } catch (const replay::Unreadable& error) {
        report(Severity::Error, error.what());
    } catch (const std::bad_alloc&) {
        report(Severity::Error, "there is not enough memory to read it");
    }
    return {};
}

Diagnostics load_snapshot(App& app, const std::filesystem::path& path, bool strict) {
    const auto bytes = read_file(path);
    if (!bytes) return {bytes.error()};
    Diagnostics problems;
    const std::optional<Snapshot> snapshot = decode_snapshot(app, *bytes, path.string(), problems);
    if (strict) promote_warnings(problems);
    if (!has_errors(problems)) snapshot->restore(app);
    return problems;
}

} // namespace orrery
