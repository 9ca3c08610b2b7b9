// World matrices for 100,000 entities in trees that are 8 deep.
#include "components.hpp"
#include "workload.hpp"

#include <orrery/gameplay.hpp>
#include <orrery/gameplay/world_matrix.hpp>

#include <entt/entity/registry.hpp>

#include <memory>

namespace bench {
namespace {

using namespace orrery;

constexpr std::size_t count = 100'000;
constexpr std::size_t tree_size = 50;
constexpr std::uint32_t levels = 8;
constexpr std::size_t frames = 25;

struct Node {
    std::size_t parent; // its own place for a root
    std::uint32_t depth;
    Transform transform;
};

/// Tree after tree, as prefabs would be spawned. Each has a path to the last level, and the rest hangs on at random.
std::vector<Node> make_forest() {
    Random random(1);
    std::vector<Node> nodes;
    for (std::size_t i = 0; i < count; ++i) {
        const auto in_tree = static_cast<std::uint32_t>(i % tree_size);
        std::size_t parent = in_tree == 0 ? i : i - 1;
        if (in_tree >= levels) {
            do parent = i - 1 - random.below(in_tree);
            while (nodes[parent].depth == levels - 1);
        }
        const auto number = [&] { return static_cast<float>(random.below(100)); };
        const Vec3 position{number(), number(), number()};
        nodes.push_back({parent,
                         in_tree == 0 ? 0 : nodes[parent].depth + 1,
                         {position, rotation_from_degrees({number(), number(), number()}), {1, 1.25F, 0.75F}}});
    }
    return nodes;
}

/// What a game writes before each propagation, which is not timed.
enum class Motion : std::uint8_t { AllRoots, AllNodes, FewRoots };

bool moves(Motion motion, std::size_t tree, std::size_t frame) {
    return motion != Motion::FewRoots || (tree + frame) % 100 == 0;
}

template <class Move, class Propagate>
double time_frames(const Move& move, const Propagate& propagate) {
    double time = 0;
    for (std::size_t frame = 0; frame < frames; ++frame) {
        move(frame);
        time += time_each(frames * count, propagate);
    }
    return time;
}

Side orrery_side(const std::vector<Node>& forest, Motion motion) {
    const auto app = std::make_shared<App>();
    app->import(hierarchy_transform_system);
    World& world = app->world();
    world.set_threads(1);
    std::vector<Entity> entities;
    entities.reserve(count);
    for (const Node& node : forest)
        entities.push_back(node.depth == 0 ? world.spawn(node.transform)
                                           : world.spawn(node.transform, Parent{entities[node.parent]}));
    world.progress();

    return [app, &world, entities, motion] {
        const auto move = [&](std::size_t frame) {
            if (motion == Motion::AllNodes)
                return world.query<Transform>().each([](Transform& transform) { transform.position.x += 1; });
            for (std::size_t tree = 0; tree < count / tree_size; ++tree)
                if (moves(motion, tree, frame)) world.get<Transform>(entities[tree * tree_size]).position.x += 1;
        };
        const double time = time_frames(move, [&] { world.progress(); });
        return Sample{time, digest_all(world.query<const WorldTransform>())};
    };
}

struct Link {
    entt::entity parent;
    std::uint32_t depth;
};

/// An owning group, sorted by depth once, with a cached storage to reach parents. Its arithmetic is Orrery's own.
class EnttTrees {
public:
    explicit EnttTrees(const std::vector<Node>& forest) : entities_(count) {
        registry_.create(entities_.begin(), entities_.end());
        for (std::size_t i = 0; i < count; ++i) {
            registry_.emplace<Transform>(entities_[i], forest[i].transform);
            registry_.emplace<WorldTransform>(entities_[i]);
            registry_.emplace<Link>(entities_[i], entities_[forest[i].parent], forest[i].depth);
        }
        group_.sort<Link>(
            [](const Link& a, const Link& b) { return std::pair(a.depth, a.parent) < std::pair(b.depth, b.parent); });
    }

    Sample round(Motion motion) {
        const auto move = [&](std::size_t frame) {
            if (motion == Motion::AllNodes)
                return registry_.view<Transform>().each([](Transform& transform) { transform.position.x += 1; });
            for (std::size_t tree = 0; tree < count / tree_size; ++tree)
                if (moves(motion, tree, frame)) registry_.get<Transform>(entities_[tree * tree_size]).position.x += 1;
        };
        const double time = time_frames(move, [&] { propagate(); });
        std::uint64_t sum = 0;
        group_.each([&](const Transform&, const WorldTransform& world, const Link& link) {
            if (link.depth != 0) sum += digest(world);
        });
        return {time, sum};
    }

private:
    void propagate() {
        const auto& worlds = registry_.storage<WorldTransform>();
        static const WorldTransform origin;
        group_.each([&](const Transform& local, WorldTransform& world, const Link& link) {
            world.matrix = world_matrix((link.depth == 0 ? origin : worlds.get(link.parent)).matrix, local);
        });
    }

    entt::registry registry_;
    decltype(registry_.group<Transform, WorldTransform, Link>()) group_ =
        registry_.group<Transform, WorldTransform, Link>();
    std::vector<entt::entity> entities_;
};

template <Motion motion>
Sides hierarchy() {
    const std::vector<Node> forest = make_forest();
    return {orrery_side(forest, motion),
            [trees = std::make_shared<EnttTrees>(forest)] { return trees->round(motion); }};
}

} // namespace

void add_hierarchy(Workloads& all) {
    const std::string_view baseline = "a sorted EnTT group";
    all.push_back({"hierarchy", "ns a node", baseline, 1, hierarchy<Motion::AllRoots>});
    all.push_back({"hierarchy_animated", "ns a node", baseline, 0, hierarchy<Motion::AllNodes>});
    all.push_back({"hierarchy_still", "ns a node", baseline, 0, hierarchy<Motion::FewRoots>});
}

} // namespace bench
