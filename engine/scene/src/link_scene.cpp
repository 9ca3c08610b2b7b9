#include "staged_scene.hpp"

#include <orrery/reflect/text.hpp>

#include <algorithm>
#include <unordered_map>

namespace orrery::scene {
namespace {

using reflect::quote;
using reflect::summary;
using reflect::Value;

class Linker {
public:
    // Only the names that something refers to are indexed, and in most scenes those are few.
    explicit Linker(StagedScene& scene) : scene_(scene) {
        for (const ParentLink& link : scene.parents)
            if (link.name.is_string()) named_.try_emplace(link.name.string());
        for (const Reference& reference : scene.references)
            if (reference.written.is_string()) named_.try_emplace(reference.written.string());
        for (std::size_t i = 0; i < scene.written; ++i) {
            const auto& name = scene.entities[i].name;
            if (const auto found = name ? named_.find(*name) : named_.end(); found != named_.end())
                found->second = {found->second.count + 1, i};
        }
    }

    void link(const ParentLink& link) {
        const Site by_name{link.child, "parent"}, by_index{link.child, "parent_index"};
        std::size_t& parent = scene_.entities[link.child].parent;
        if (!link.name.is_null() && !link.name.is_string()) {
            fail(by_name, link.name, "expected an entity's name, found " + summary(link.name));
        } else if (link.index.is_null()) {
            parent = find_name(by_name, link.name, "parent_index");
        } else {
            parent = find_index(by_index, link.index);
            if (parent != nobody && !link.name.is_null() && link.name != "" &&
                scene_.entities[parent].name != link.name.string())
                parent =
                    fail(by_index, link.index,
                         "that entity is " + scene_.label(parent) + ", but parent is " + quote(link.name.string()));
        }
    }

    void link(Reference& reference) {
        const Site site{reference.owner, reference.path};
        const Value& written = reference.written;
        if (written.is_null()) return;
        if (written.is_string())
            reference.target = find_name(site, written, R"({"index": N})");
        else if (written.find("index") && written.members().size() == 1)
            reference.target = find_index(site, written["index"]);
        else
            fail(site, written, R"(expected an entity's name or {"index": N}, found )" + summary(written));
        if (reference.is_partner && reference.target == reference.owner)
            fail(site, written, "expected the name of another entity, found this one's own");
    }

private:
    struct Site {
        std::size_t owner;
        std::string_view path;
    };
    struct Named {
        std::size_t count;
        std::size_t place;
    };

    std::string noun() const { return scene_.is_prefab ? "prefab" : "scene"; }

    std::size_t fail(Site site, const Value& at, const std::string& message) {
        scene_.report(Severity::Error, at.origin(), site.owner, site.path, message);
        return nobody;
    }

    std::size_t find_name(Site site, const Value& written, const char* remedy) {
        const std::string& name = written.string();
        if (name.empty()) return nobody;
        const Named& named = named_.at(name);
        if (named.count == 1) return named.place;
        if (named.count == 0)
            return fail(site, written, "no entity in this " + noun() + " is named " + quote(name) + hint(name));
        return fail(site, written, "several entities are named " + quote(name) + "; say which with " + remedy);
    }

    // A suggestion looks at every name, so a file with many broken references gets only a few.
    std::string hint(std::string_view name) {
        if (++misses_ > 10) return "";
        std::vector<std::string_view> names;
        for (const StagedEntity& entity : std::span(scene_.entities).first(scene_.written))
            if (entity.name) names.push_back(*entity.name);
        return reflect::suggestion(name, names);
    }

    std::size_t find_index(Site site, const Value& written) {
        const auto index = written.to_unsigned();
        if (index && *index < scene_.written) return *index;
        return fail(site, written,
                    std::string("expected a place in ") + (scene_.is_prefab ? "the prefab" : "\"entities\"") +
                        ", from 0 to " + std::to_string(scene_.written - 1) + ", found " + summary(written));
    }

    StagedScene& scene_;
    std::unordered_map<std::string_view, Named> named_;
    std::size_t misses_ = 0;
};

void report_cycle(StagedScene& scene, std::size_t first) {
    constexpr std::size_t most_named = 20;
    std::string chain = scene.label(first);
    std::size_t length = 1;
    for (std::size_t i = scene.entities[first].parent; i != first; i = scene.entities[i].parent)
        if (++length <= most_named) chain += " -> " + scene.label(i);
    if (length > most_named) chain += " -> (" + std::to_string(length - most_named) + " more)";
    const ParentLink& link = *std::ranges::lower_bound(scene.parents, first, {}, &ParentLink::child);
    scene.report(Severity::Error, (link.name.is_null() ? link.index : link.name).origin(), first, "parent",
                 "the parents form a cycle: " + chain + " -> " + scene.label(first));
}

// Each entity is climbed through once, whatever the depth.
void measure_depths(StagedScene& scene) {
    enum class Mark : std::uint8_t { New, Climbing, Done };
    std::vector<Mark> marks(scene.entities.size(), Mark::New);
    std::vector<std::size_t> climbed;
    for (std::size_t start = 0; start < scene.entities.size(); ++start) {
        std::size_t at = start;
        for (; at != nobody && marks[at] == Mark::New; at = scene.entities[at].parent) {
            marks[at] = Mark::Climbing;
            climbed.push_back(at);
        }
        if (at != nobody && marks[at] == Mark::Climbing) report_cycle(scene, at);
        for (std::size_t depth = at == nobody ? 0 : scene.entities[at].depth + 1; !climbed.empty();
             climbed.pop_back()) {
            scene.entities[climbed.back()].depth = depth++;
            marks[climbed.back()] = Mark::Done;
        }
    }
}

} // namespace

void link_scene(StagedScene& scene) {
    if (scene.parents.empty() && scene.references.empty()) return;
    Linker linker(scene);
    for (const ParentLink& link : scene.parents) linker.link(link);
    for (Reference& reference : scene.references) linker.link(reference);
    measure_depths(scene);
}

} // namespace orrery::scene
