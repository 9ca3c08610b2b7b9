#include "content.hpp"
#include "staged_scene.hpp"

#include <orrery/ecs/slot_order.hpp>

#include <algorithm>

namespace orrery::scene {
namespace {

class Spawner {
public:
    Spawner(StagedScene& scene, World& world, Content& content) : scene_(scene), world_(world), content_(content) {}

    std::vector<Entity> run() && {
        for (std::size_t i = 0; i < scene_.entities.size(); ++i) {
            const std::size_t parent = scene_.entities[i].parent;
            parents_first_ = parents_first_ && (parent == nobody || parent < i);
        }
        // Ties among sprites and among cameras go by slot, so that must be the order of the file in a used world too.
        order_next_slots(world_, scene_.entities.size() - scene_.present.size());
        made_.reserve(scene_.entities.size());
        while (made_.size() < scene_.entities.size()) made_.push_back(spawn(made_.size()));
        if (!parents_first_) attach_children();
        add_waiting();
        return std::move(made_);
    }

private:
    struct Waiting {
        std::size_t owner;
        StagedComponent component;
    };

    Entity spawn(std::size_t place) {
        if (const auto found = scene_.present.find(place); found != scene_.present.end()) return found->second;
        StagedEntity& staged = scene_.entities[place];
        values_.clear();
        Name name{std::move(staged.name).value_or("")};
        if (!name.text.empty()) values_.push_back({name_id_, &name});
        Parent parent{parents_first_ && staged.parent != nobody ? made_[staged.parent] : Entity()};
        if (parent.entity) values_.push_back({parent_id_, &parent});

        KeptKeys* const kept = kept_of(place);
        const std::size_t waited = waiting_.size();
        for (const StagedComponent& component : scene_.components_of(place)) {
            if (!component.refers || resolve(component)) {
                if (kept) anchor(*kept, component);
                values_.push_back({component.id, component.value});
            } else {
                waiting_.push_back({place, component});
            }
        }
        if (kept) content_.watch(*kept);
        if (kept && waiting_.size() == waited) values_.push_back({world_.component<KeptKeys>(), kept});
        return world_.spawn_by_id(values_);
    }

    /// Does nothing, and says so, if the component refers to an entity that has no id yet.
    bool resolve(const StagedComponent& component) const {
        const std::vector<Entity*> fields = stand_ins(component);
        const auto target = [&](const Entity* field) { return scene_.references[reference_of(*field)].target; };
        for (const Entity* field : fields)
            if (target(field) != nobody && target(field) >= made_.size()) return false;
        for (Entity* field : fields) *field = target(field) == nobody ? Entity() : made_[target(field)];
        return true;
    }

    // The deepest go first: a parent then has no ancestors yet, so the world's check for a cycle ends at once.
    void attach_children() {
        std::vector<std::size_t> children;
        for (std::size_t i = 0; i < made_.size(); ++i)
            if (scene_.entities[i].parent != nobody && !scene_.present.contains(i)) children.push_back(i);
        std::ranges::stable_sort(children, std::greater(), [&](std::size_t i) { return scene_.entities[i].depth; });
        for (const std::size_t child : children) world_.set_parent(made_[child], made_[scene_.entities[child].parent]);
    }

    // These are added rather than overwritten, so each is an initial value, which a component's owner allows.
    void add_waiting() {
        // By id, so that the order of the keys in the file does not decide the order of the tables.
        std::ranges::sort(waiting_, {}, [](const Waiting& one) { return std::pair(one.owner, one.component.id); });
        for (std::size_t i = 0; i < waiting_.size(); ++i) {
            const auto& [owner, component] = waiting_[i];
            KeptKeys* const kept = kept_of(owner);
            resolve(component);
            if (kept) anchor(*kept, component);
            world_.set_by_id(made_[owner], {component.id, component.value});
            if (kept && (i + 1 == waiting_.size() || waiting_[i + 1].owner != owner))
                world_.set(made_[owner], std::move(*kept));
        }
    }

    KeptKeys* kept_of(std::size_t place) {
        const auto found = scene_.kept.find(place);
        if (found == scene_.kept.end()) return nullptr;
        KeptKeys& kept = found->second;
        reflect::sort_by_path(kept.in_components);
        return kept.in_components.empty() && kept.in_entity.empty() ? nullptr : &kept;
    }

    void anchor(KeptKeys& kept, const StagedComponent& component) const {
        const reflect::Part part{content_.catalog().find(component.id)->key, component.type, component.value};
        reflect::anchor(kept.in_components, {&part, 1});
    }

    StagedScene& scene_;
    World& world_;
    Content& content_;
    const ComponentId name_id_ = world_.component<Name>();
    const ComponentId parent_id_ = world_.component<Parent>();
    /// If so, each child is spawned straight into its final table.
    bool parents_first_ = true;
    std::vector<Entity> made_;
    std::vector<ComponentValue> values_;
    std::vector<Waiting> waiting_;
};

} // namespace

std::vector<Entity> spawn_scene(StagedScene& scene, World& world, Content& content) {
    return Spawner(scene, world, content).run();
}

} // namespace orrery::scene
