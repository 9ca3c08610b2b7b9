#include "json_writer.hpp"
#include "report.hpp"
#include "savable.hpp"

#include <orrery/app/app.hpp>
#include <orrery/reflect.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/packages.hpp>
#include <orrery/scene/save.hpp>

#include <format>
#include <unordered_map>

namespace orrery {
namespace {

using reflect::Purpose;
using reflect::Value;

// A line for each component, so that a change to one is one line of a diff.
constexpr int levels = 4;
// A saved scene refers to an entity with a longer name by its place, or each reference would repeat the name.
constexpr std::size_t longest_name_in_references = 64;

// A dump and a scene file show entities alike. A dump tells them apart by id, and a file by place.
class WorldWriter final : public reflect::Encoder {
public:
    WorldWriter(const App& app, Purpose purpose)
        : Encoder(purpose), world_(app.world()), catalog_(app.catalog()), entities_(world_.entities()) {
        if (saving()) order_siblings();
    }

    std::string document(const Value& root) {
        return json::write_streamed(root, levels, "entities", entities_.size(),
                                    [this](std::size_t i) { return entity(entities_[i]); });
    }

    Diagnostics diagnostics;
    bool wrote_package_component = false;

private:
    bool saving() const { return purpose() == Purpose::Save; }

    // Loading attaches children in the file's order, so siblings trade places until that is their own.
    void order_siblings() {
        places_.resize(entities_.empty() ? 0 : entities_.back().index() + 1);
        for (std::size_t i = 0; i < entities_.size(); ++i) places_[entities_[i].index()] = i;
        std::vector<std::size_t> taken;
        for (const Entity parent : world_.entities()) {
            taken.clear();
            for (const Entity child : world_.children(parent)) taken.push_back(places_[child.index()]);
            std::ranges::sort(taken);
            auto place = taken.begin();
            for (const Entity child : world_.children(parent)) entities_[places_[child.index()] = *place++] = child;
        }
    }

    Value entity(Entity entity) {
        Value out = Value::object();
        if (!saving()) out.append("id", entity.bits());
        if (const Name* name = world_.try_get<Name>(entity))
            out.append("name", write_member("name", reflect::type_of<std::string>(), &name->text));
        if (const Entity parent = world_.parent(entity)) {
            if (can_name(parent)) out.append("parent", world_.name(parent));
            if (!has_unique_name(parent)) out.append(saving() ? "parent_index" : "parent_id", number_of(parent));
        }
        Value& written = out.append("components", components(entity));
        if (const KeptKeys* kept = world_.try_get<KeptKeys>(entity)) {
            put_back(kept->in_components, parts(entity), written);
            for (const reflect::UnknownKey& unknown : kept->in_entity) {
                const bool taken = !saving() && (unknown.key == "id" || unknown.key == "parent_id");
                out.append(taken ? unknown.key + " (kept)" : unknown.key, unknown.value);
            }
        }
        if (saving()) scene::check_json(out, 2, problems);
        report(entity);
        return out;
    }

    std::vector<reflect::Part> parts(Entity entity) const {
        std::vector<reflect::Part> all;
        for (const ComponentId id : world_.components_of(entity))
            if (const ComponentEntry* entry = catalog_.find(id))
                all.push_back({entry->key, entry->type, const_cast<void*>(world_.read_by_id(entity, id))});
        return all;
    }

    bool is_left_out(Entity entity, const ComponentEntry& entry) const {
        return entry.type->derived || std::ranges::any_of(entry.type->fields, [&](const reflect::Field& field) {
                   if (!field.is_partner) return false;
                   const Entity partner = *static_cast<const Entity*>(field.in(world_.read_by_id(entity, entry.id)));
                   return partner == entity || !world_.alive(partner);
               });
    }

    Value components(Entity entity) {
        Value out = Value::object();
        for (const ComponentId id : world_.components_of(entity)) {
            const ComponentEntry* entry = catalog_.find(id);
            if (!entry) {
                unregistered(entity, id, out);
            } else if (entry->visibility == Visibility::Public && !(saving() && is_left_out(entity, *entry))) {
                const Value& written =
                    out.append(entry->key, write_member(entry->key, *entry->type, world_.read_by_id(entity, id)));
                if (!saving()) continue;
                const bool holds_one = scene::check_reads_back(*entry->type, written, catalog_, entry->key, problems);
                wrote_package_component |= holds_one || !entry->package.empty();
            }
        }
        return out;
    }

    void unregistered(Entity entity, ComponentId id, Value& out) {
        const void* const value = world_.read_by_id(entity, id);
        if (value == world_.try_get<Name>(entity) || value == world_.try_get<Parent>(entity)) return;
        const std::string_view name = world_.component_info(id).name;
        if (!saving())
            out.append(name, {});
        else if (warned_.insert(id).second)
            diagnostics.push_back({.severity = Severity::Warning,
                                   .message = scene::locate(label(entity), {},
                                                            "the component " + reflect::quote(name) +
                                                                " is not saved; register it with App::component")});
    }

    Value write_entity(const void* field) override {
        const Entity target = *static_cast<const Entity*>(field);
        if (!world_.alive(target)) return {};
        if (target.in_pipeline()) refuse("a scene cannot refer to a system or a phase");
        if (!target.in_pipeline() && has_unique_name(target)) return world_.name(target);
        return Value::Members{{saving() ? "index" : "id", number_of(target)}};
    }

    std::uint64_t number_of(Entity entity) const {
        return saving() && !entity.in_pipeline() ? places_[entity.index()] : entity.bits();
    }

    bool can_name(Entity entity) const {
        const std::string_view name = world_.name(entity);
        return !name.empty() && (!saving() || name.size() <= longest_name_in_references);
    }

    bool has_unique_name(Entity entity) {
        if (!can_name(entity)) return false;
        if (name_counts_.empty())
            for (const Entity each : entities_) ++name_counts_[world_.name(each)];
        return name_counts_[world_.name(entity)] == 1;
    }

    std::string label(Entity entity) const {
        const std::string_view name = world_.name(entity);
        return "entity " + (name.empty() ? std::to_string(entity.bits()) : reflect::quote(name));
    }

    void report(Entity entity) {
        for (const reflect::Problem& problem : problems)
            diagnostics.push_back(
                {.severity = problem.severity, .message = scene::locate(label(entity), problem.path, problem.message)});
        problems.clear();
    }

    const World& world_;
    const Catalog& catalog_;
    std::vector<Entity> entities_;
    /// When saving: by slot, the entity's place in the file.
    std::vector<std::size_t> places_;
    std::unordered_map<std::string_view, std::size_t> name_counts_;
    std::set<ComponentId> warned_;
};

SaveResult write_scene(const App& app, SceneInfo info) {
    WorldWriter writer(app, Purpose::Save);
    reflect::Encoder encoder(Purpose::Save);
    Value root = encoder.write(info);
    root.set("entities", {});
    scene::check_json(root, 0, encoder.problems);
    SaveResult result{.text = writer.document(root)};
    // The version comes first in the file, and only writing shows all that a component holds.
    if (writer.wrote_package_component && info.version < scene_version_for_packages) {
        info.version = scene_version_for_packages;
        return write_scene(app, std::move(info));
    }
    result.diagnostics = std::move(writer.diagnostics);
    for (const reflect::Problem& problem : encoder.problems)
        result.diagnostics.push_back({.message = scene::locate("the scene", problem.path, problem.message)});
    if (result.text.size() > max_file_size)
        result.diagnostics.push_back({.message = "the scene would be larger than the limit of 1 GiB"});
    if (!result) result.text.clear();
    return result;
}

} // namespace

SaveResult save_scene(const App& app) {
    const SceneInfo* const loaded = app.world().try_resource<SceneInfo>();
    return write_scene(app, loaded ? *loaded : SceneInfo());
}

SaveResult save_scene(const App& app, const std::filesystem::path& path) {
    SaveResult result = save_scene(app);
    for (Diagnostic& diagnostic : result.diagnostics) diagnostic.file = path.string();
    if (!result) return result;
    if (const auto written = write_file(path, result.text); !written) {
        result.diagnostics.push_back(written.error());
        result.text.clear();
    }
    return result;
}

std::string dump(const App& app) {
    WorldWriter writer(app, Purpose::Dump);
    Value resources = Value::object();
    for (const ResourceEntry& entry : app.catalog().resources())
        if (const void* value = entry.find(app.world())) resources.append(entry.key, writer.write(*entry.type, value));
    const Time& time = app.world().time();
    return writer.document(Value::Members{{"frame", time.frame},
                                          {"time", time.elapsed},
                                          {"hash", std::format("{:016x}", app.hash())},
                                          {"entities", {}},
                                          {"resources", std::move(resources)}});
}

} // namespace orrery
