// From a snapshot in memory to the bytes of a file.
#include "archive/value_writer.hpp"
#include "file/contents.hpp"
#include "state.hpp"

#include <orrery/app/app.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/replay/snapshot_file.hpp>
#include <orrery/scene/files.hpp>

#include <algorithm>

namespace orrery {
namespace replay {
namespace {

class SnapshotEncoder {
public:
    explicit SnapshotEncoder(const App& app) : catalog_(app.catalog()) {}

    std::string encode(const State& state) {
        if (!state.late.empty()) throw Error("a snapshot whose components have changed their storage must be restored");
        const detail::WorldImage& world = state.world;
        contents_.pipeline = world.pipeline;
        add_ids(world);
        for (const detail::TableImage& table : world.tables) add_table(table);
        for (const detail::ValuesImage& set : world.sparse) contents_.sparse.push_back(by_entity(set));
        for (const detail::LogImage& log : world.logs) add_log(log);
        for (const detail::ChannelImage& channel : world.channels) add_channel(channel);
        for (const auto& [key, value] : state.resources)
            contents_.resources.push_back(values(key, value.type(), value.data(), 1, 0));
        for (const auto& [key, value] : state.saved)
            contents_.saved.push_back(values(key, value.type(), value.data(), 1, 0));
        return pack(schema_, contents_);
    }

private:
    struct Known {
        std::string_view key;
        const reflect::Type* type = nullptr;
    };

    Known known(const detail::Component& component) const {
        if (component.cpp_name == type_name<Name>()) return {name_key, &reflect::type_of<Name>()};
        if (component.cpp_name == type_name<Parent>()) return {parent_key, &reflect::type_of<Parent>()};
        const ComponentEntry* const entry = catalog_.find(component.id);
        return entry ? Known{entry->key, entry->type} : Known{};
    }

    Contents::Values values(std::string_view key, const reflect::Type& type, const void* first, std::size_t count,
                            std::size_t stride) {
        Output out;
        ValueWriter writer(schema_, out);
        try {
            for (std::size_t i = 0; i < count; ++i) writer.write(type, static_cast<const char*>(first) + i * stride);
        } catch (const Error& error) {
            throw Error("cannot save " + reflect::quote(key) + ": " + error.what());
        }
        return {std::string(key), schema_.declare(type), std::move(out.bytes)};
    }

    Contents::Values values(const detail::Component& component, const detail::Copies& copies) {
        const auto [key, type] = known(component);
        if (!type) refuse_to_save("component", component.name, type);
        return values(key, *type, copies.at(0), copies.size(), copies.stride());
    }

    Contents::ByEntity by_entity(const detail::ValuesImage& image) {
        return {image.entities, values(*image.component, image.values)};
    }

    void add_ids(const detail::WorldImage& world) {
        const std::vector<detail::Record>& records = world.ids.records;
        for (const detail::Record& record : records)
            contents_.generations.push_back(static_cast<std::uint32_t>(record.generation));
        for (std::uint32_t slot = world.ids.free; slot != 0; slot = records[slot].row)
            contents_.free_slots.push_back(slot);
        for (const detail::HierarchyLinks& parent : world.links)
            for (std::uint32_t child = parent.first; child != 0; child = world.links[child].next)
                contents_.children.push_back(child);
    }

    // An empty table is kept for its place in the order, if another program can name it.
    void add_table(const detail::TableImage& image) {
        Contents::Table table;
        for (const Entity entity : image.entities) table.slots.push_back(entity.index());
        for (std::size_t i = 0; i < image.components.size(); ++i) {
            if (!image.entities.empty())
                table.columns.push_back(values(*image.components[i], image.columns[i]));
            else if (const auto [key, type] = known(*image.components[i]); type)
                table.columns.push_back({std::string(key)});
            else
                return;
        }
        contents_.tables.push_back(std::move(table));
    }

    void add_log(const detail::LogImage& image) {
        Contents::Log log{image.owner, image.is_set, image.marked, image.members, image.departed};
        while (!log.members.empty() && log.members.back() == 0) log.members.pop_back();
        for (const detail::ValuesImage& last : image.last_values)
            if (!last.entities.empty()) log.last_values.push_back(by_entity(last));
        contents_.logs.push_back(std::move(log));
    }

    void add_channel(const detail::ChannelImage& image) {
        const std::string& name = name_of(*image.channel);
        const auto entry = std::ranges::find(catalog_.events(), name, &EventEntry::key);
        if (entry == catalog_.events().end()) refuse_to_save("event", name, nullptr);
        const detail::Copies& events = image.events;
        contents_.channels.push_back(
            {events.size(), values(name, *entry->type, events.at(0), events.size(), events.stride()), image.readers});
    }

    const Catalog& catalog_;
    SchemaWriter schema_;
    Contents contents_;
};

} // namespace
} // namespace replay

std::string encode_snapshot(const App& app, const Snapshot& snapshot) {
    snapshot.state().require_owner(app);
    return replay::SnapshotEncoder(app).encode(snapshot.state());
}

std::expected<void, Diagnostic> save_snapshot(const App& app, const std::filesystem::path& path) {
    std::string bytes;
    try {
        bytes = encode_snapshot(app, Snapshot(app));
    } catch (const Error& error) {
        return std::unexpected(Diagnostic{.file = path.string(), .message = error.what()});
    }
    return write_file(path, bytes);
}

} // namespace orrery
