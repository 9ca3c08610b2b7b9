#include "report.hpp"
#include "staged_scene.hpp"

#include <orrery/reflect/decoder.hpp>
#include <orrery/reflect/text.hpp>

namespace orrery::scene {
namespace {

using reflect::quote;
using reflect::Value;

struct SceneFile {
    int version = 1;
    std::string name;
    /// Empty by the time that this is decoded, as its items are read one at a time.
    std::vector<Value> entities;
    reflect::UnknownKeys kept;

    static void describe(reflect::Describe<SceneFile>& type) {
        type.field(&SceneFile::version).range(1, newest_scene_version);
        type.field(&SceneFile::kept).keeps_unknown_keys();
    }
};

class Reader final : reflect::Decoder {
public:
    Reader(StagedScene& scene, const Catalog& catalog) : scene_(scene), catalog_(catalog) {}

    void read_document() {
        const Value root = scene_.document.read(scene_.diagnostics, "entities", [this](Value& item) { entity(item); });
        current_ = nobody;
        // A newer file may differ in any way, so the other complaints about it would only mislead.
        if (const Value& version = root["version"]; version.is_number() && version.number() > newest_scene_version) {
            scene_.diagnostics.clear();
            error(version, "the scene has version " + reflect::summary(version) + ", and this engine reads up to " +
                               std::to_string(newest_scene_version));
            return flush_problems();
        }
        SceneFile file;
        if (root.is_object())
            read(file, root);
        else
            expected("a scene: an object with \"entities\"", root);
        flush_problems();
        scene_.info = {file.version, std::move(file.name), std::move(file.kept)};
        link_scene(scene_);
    }

private:
    void entity(Value& item) {
        current_ = scene_.entities.size();
        StagedEntity& staged = scene_.entities.emplace_back();
        KeptKeys kept;
        if (item.is_object()) {
            // The name comes first wherever it is written, for the messages.
            read_member("name", reflect::type_of<std::optional<std::string>>(), &staged.name, item["name"]);
            for (auto& [key, value] : item.members()) {
                if (key == "components")
                    components(value);
                else if (key != "name" && key != "parent" && key != "parent_index")
                    keep_entity_key(key, value, kept);
            }
            if (!item["parent"].is_null() || !item["parent_index"].is_null())
                scene_.parents.push_back({current_, item["parent"], item["parent_index"]});
        } else {
            expected("an object with \"name\" and \"components\"", item);
        }
        staged.components_end = scene_.components.items().size();
        flush_problems();

        if (unknown.empty() && kept.in_entity.empty()) return;
        kept.in_components = std::exchange(unknown, {});
        reflect::sort_by_path(kept.in_components);
        scene_.kept.emplace_back(current_, std::move(kept));
    }

    void components(Value& all) {
        if (all.is_null()) return;
        if (!all.is_object()) return expected("\"components\" to be an object", all);
        for (auto& [key, value] : all.members()) {
            const ComponentEntry* entry = catalog_.find(key);
            if (!entry) {
                keep_component(key, value);
            } else if (entry->type->derived) {
                if (warned_components_.insert(key).second)
                    warn_at_key(value, "the engine works out " + quote(key) + " by itself; this one is ignored");
            } else {
                const std::size_t references = scene_.references.size();
                read_member(key, *entry->type, scene_.components.add(entry->id, *entry->type), value);
                if (scene_.references.size() != references)
                    scene_.referrers.push_back({current_, scene_.components.items().size() - 1, std::move(value)});
            }
        }
    }

    void keep_component(const std::string& key, Value& value) {
        if (warned_components_.insert(key).second) {
            std::vector<std::string_view> known;
            for (const ComponentEntry& entry : catalog_.components())
                if (entry.visibility == Visibility::Public) known.push_back(entry.key);
            warn_at_key(value, "unknown component " + quote(key) + reflect::suggestion(key, known) + "; it is kept");
        }
        unknown.push_back({{}, key, std::move(value)});
    }

    void keep_entity_key(const std::string& key, Value& value, KeptKeys& kept) {
        if (warned_keys_.insert(key).second) {
            static constexpr std::string_view known[] = {"name", "parent", "parent_index", "components"};
            const std::string hint =
                catalog_.find(key) ? " (a component goes inside \"components\")" : reflect::suggestion(key, known);
            warn_at_key(value, "unknown key " + quote(key) + hint + "; it is kept");
        }
        kept.in_entity.push_back({{}, key, std::move(value)});
    }

    void read_entity(void*, const Value& value) override { scene_.references.push_back({current_, path(), value}); }

    void warn_at_key(const Value& value, const std::string& message) {
        scene_.report(Severity::Warning, value.origin() - 1, current_, {}, message);
    }

    void flush_problems() {
        for (const reflect::Problem& problem : problems)
            scene_.report(problem.severity, problem.origin, current_, problem.path, problem.message);
        problems.clear();
    }

    StagedScene& scene_;
    const Catalog& catalog_;
    std::size_t current_ = nobody;
    std::set<std::string> warned_components_;
    std::set<std::string> warned_keys_;
};

} // namespace

void StagedScene::report(Severity severity, std::uint32_t origin, std::size_t entity, std::string_view path,
                         std::string_view message) {
    const std::string owner = entity == nobody ? "" : (entities[entity].name ? "entity " : "") + label(entity);
    diagnostics.push_back(document.at(origin, severity, locate(owner, path, message)));
}

std::string StagedScene::label(std::size_t entity) const {
    const auto& name = entities[entity].name;
    return name ? quote(*name) : "entities[" + std::to_string(entity) + "]";
}

void read_scene(StagedScene& scene, const Catalog& catalog) {
    Reader(scene, catalog).read_document();
    sort_by_place(scene.diagnostics);
}

} // namespace orrery::scene
