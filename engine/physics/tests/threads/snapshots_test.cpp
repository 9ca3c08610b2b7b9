#include "level.hpp"
#include "scratch.hpp"

#include <orrery/app/saved_state.hpp>
#include <orrery/components.hpp>
#include <orrery/replay/snapshot_file.hpp>
#include <orrery/scene/project.hpp>
#include <orrery/scene/save.hpp>

#include <numeric>

namespace test {
namespace {

/// Both kinds of physics, and a random scene in one of them. All that happens in a frame follows from a number.
struct Game {
    Game(bool is_flat, unsigned threads) : flat(is_flat) {
        world.set_threads(threads);
        world.set_grain(0);
        if (flat) app.resource<Project>("project");
    }

    Vec3 somewhere(Random& random) const {
        const Vec3 place{random.between(1, 14), random.between(0.5F, 4), random.between(-2, 2)};
        return flat ? Vec3(place.x * 2, place.y, 0) * 32.F : place;
    }
    Vec3 some_velocity(Random& random, float most) const {
        const Vec3 velocity{random.between(-most, most), random.between(-most, most), random.between(-most, most)};
        return flat ? Vec3(velocity.x, velocity.y, 0) * 32.F : velocity;
    }
    void reshape(Entity entity, Random& random) {
        const float size = random.between(0.2F, 0.5F), pixels = size * 32;
        const bool sensor = random.chance(0.08);
        if (flat) {
            const Shape2D shapes[] = {Box{2 * pixels, 20}, Circle{pixels}, Capsule{4, pixels},
                                      Triangle{{-9, -6}, {pixels, -6}, {0, 9}}};
            return world.set(entity, Collider2D{.shape = shapes[random.below(4)], .is_sensor = sensor});
        }
        const Shape3D shapes[] = {Shape3D::Box, Shape3D::Box, Shape3D::Sphere, Shape3D::Capsule, Shape3D::Mesh};
        world.set(entity, Collider3D{shapes[random.below(5)], {size, 0.3F, 0.4F}, size, 0.3F, sensor});
        world.set(entity, Mesh3D{.shape = random.chance(0.8) ? Shape3D::Box : Shape3D::Cylinder});
    }
    void set_body(Entity entity, BodyType type, Vec3 velocity) {
        if (flat)
            world.set(entity, RigidBody2D{.body_type = type, .ccd = entity.index() % 3 == 0, .velocity = velocity});
        else
            world.set(entity, RigidBody3D{.body_type = type, .restitution = 0, .velocity = velocity});
    }
    Entity drop(Random& random) {
        const Entity made = world.spawn(Transform{somewhere(random)});
        reshape(made, random);
        set_body(made, BodyType::Dynamic, some_velocity(random, random.chance(0.2) ? 30 : 1));
        return made;
    }
    void join(Entity entity, Entity target, Random& random) {
        const JointType2D joints[] = {
            joint_2d::Revolute{{-11, 0}, {11, 0}, Vec2(-1, 1), 2, random.chance(0.5) ? 9e4F : 0},
            joint_2d::Fixed{{0, 30}}, joint_2d::Prismatic{.limits = Vec2(-50, 50)}, joint_2d::Rope{.max_distance = 60},
            joint_2d::Spring{.rest_length = 40, .stiffness = 30, .damping = 1}};
        world.set(entity, Joint2D{target, joints[random.below(5)], random.chance(0.3), random.chance(0.5) ? 9e3F : 0});
    }

    void build(std::uint64_t seed) {
        Random random(seed);
        if (flat) {
            Tilemap map{
                .tile_size = {16, 16}, .tilesets = {Tileset{}}, .layers = {{.name = "rock"}, {.name = "ledge"}}};
            for (int i = 0; i < 3 * 70; ++i) map.layers[0].cells.set({i % 70, i / 70}, 1);
            for (int x = 20; x < 30; ++x) map.layers[1].cells.set({x, -4}, 1);
            world.spawn(Transform{}, std::move(map), TilemapCollider{.solid = {"rock"}, .one_way = {"ledge"}});
            world.spawn(at(0, -100), box(90'000, 100));
            world.spawn(at(30, 21), box(20, 40), CharacterController2D{.step_height = 9, .push_mass = 5});
            world.spawn(at(3000, -30), RigidBody2D{}, box(40, 40)); // far enough to sleep
        } else {
            world.spawn(Transform{}, Collider3D{.shape = Shape3D::Plane});
            world.spawn(at(1, 1), RigidBody3D{}, Collider3D{.shape = Shape3D::Capsule}, Movable{.walking = true});
            world.spawn(at(90, 0.5F), dull, Collider3D{});
        }
        for (int i = 0; i < 60; ++i) drop(random);
    }

    void edit(Entity one, Entity other, Random& random) {
        const std::uint32_t what = random.below(14);
        const bool is_root = !world.parent(one) && world.children(one).empty() && one != other;
        const auto type = static_cast<BodyType>(random.below(3));
        switch (what) {
        case 0: world.despawn(one); break;
        case 1: drop(random); break;
        case 2: reshape(one, random); break;
        case 3: set_body(one, type, random.chance(0.5) ? some_velocity(random, 1) : Vec3(0)); break;
        case 4: world.get<Transform>(one).position = somewhere(random); break;
        case 5: world.get<Transform>(one).scale.x = random.between(0.8F, 1.2F); break;
        case 6: world.publish(Impulse{one, some_velocity(random, flat ? 3 : 900)}); break;
        case 7: world.publish(Force{one, some_velocity(random, flat ? 90 : 9000)}); break;
        case 8: flat ? world.remove<Collider2D>(one) : world.remove<RigidBody3D>(one); break;
        case 9:
            if (is_root) world.set_parent(one, other);
            if (is_root) world.get<Transform>(one).position = some_velocity(random, 1);
            break;
        case 10: world.get<Transform>(one).position.y = random.chance(0.2) ? 1e9F : 2; break;
        default:
            if (flat && one != other) join(one, other, random);
        }
    }

    /// What the game does between two frames, and physics has yet to see.
    void stir(std::uint64_t input) {
        Random random(input);
        for (CharacterController2D& character : world.query<CharacterController2D>())
            character.velocity = {random.between(50, 250), -150};
        for (const auto [body, movable] : world.query<RigidBody3D, const Movable>())
            body.velocity.x = random.between(0, 4);
        if (random.chance(0.1))
            for (Tilemap& map : world.query<Tilemap>())
                map.layers[0].cells.set(Cell(random.below(70), 0), random.below(2));

        std::vector<Entity> loose;
        for (const auto [entity, transform] : world.query<Entity, const Transform>())
            if (entity.index() > 4 && transform.position.x < 2000) loose.push_back(entity);
        for (const Entity entity : loose) {
            const auto* const body = world.try_get<const RigidBody3D>(entity);
            const auto* const flat_body = world.try_get<const RigidBody2D>(entity);
            if ((body        ? body->body_type
                 : flat_body ? flat_body->body_type
                             : BodyType::Static) == BodyType::Kinematic &&
                entity.index() % 2 == 0)
                world.get<Transform>(entity).position.x += flat ? 0.5F : 0.02F;
        }
        for (std::uint32_t edits = random.below(3); edits > 0; --edits) {
            const auto pick = [&] { return loose[random.below(static_cast<std::uint32_t>(loose.size()))]; };
            if (const Entity one = pick(), other = pick(); world.alive(one) && world.alive(other))
                edit(one, other, random);
        }
        if (random.chance(0.01)) world.resource<Physics3DSettings>().gravity.y = random.between(-12, -8);
        if (flat && random.chance(0.01))
            world.resource<Project>().settings.physics.length_unit = random.between(50, 150);
        if (random.chance(0.15)) app.finish_load(); // commits without a step
        if (random.chance(0.1)) drop(random);
    }
    /// More bodies than there was room for, and more contacts than a step has.
    void crowd() {
        for (int i = 0; i < 600; ++i) {
            const float x = 3200 + (i < 120 ? static_cast<float>(i) / 64 : static_cast<float>(i) * 50);
            if (flat)
                world.spawn(at(x, 900), RigidBody2D{}, Collider2D{Circle{20}});
            else
                world.spawn(at(i < 120 ? 3200 + (x - 3200) / 8 : x, 90), dull, sphere);
        }
    }
    /// A frame has no step, one, or two.
    void play(std::uint64_t input) { world.progress((0.4 + 0.4 * Random(~input).below(4)) / 60); }

    /// The state, and the answers to queries.
    std::vector<std::uint64_t> look() const {
        std::vector<std::uint64_t> seen{app.hash()};
        for (int i = 0; i < 16; ++i) {
            const auto x = static_cast<float>(i);
            if (const auto hit = bodies_3d.cast_ray({{x, 9, 0}, {0, -1, 0}}))
                seen.insert(seen.end(), {hit->entity.bits(), std::bit_cast<std::uint32_t>(hit->distance)});
            if (const auto hit = bodies_2d.cast_ray({{x * 64, 300}, {0, -1}}))
                seen.insert(seen.end(), {hit->entity.bits(), std::bit_cast<std::uint32_t>(hit->distance)});
        }
        const PhysicsCounts n = counts();
        seen.insert(seen.end(), {n.bodies, n.awake, n.shapes, n.contacts, n.body_capacity, n.contact_capacity});
        return seen;
    }
    PhysicsCounts counts() const { return flat ? bodies_2d.counts() : bodies_3d.counts(); }

    std::string file() const { return encode_snapshot(app, Snapshot(app)); }
    /// The first problem, if there is any.
    std::string load(std::string_view bytes) {
        Diagnostics problems;
        if (const auto snapshot = decode_snapshot(app, bytes, "game.save", problems)) snapshot->restore(app);
        return problems.empty() ? "" : problems[0].text();
    }

    bool flat;
    App app;
    World& world = app.import(physics_3d).import(physics_2d).import(hierarchy_transform_system).world();
    const Physics3D& bodies_3d = world.resource<Physics3D>();
    const Physics2D& bodies_2d = world.resource<Physics2D>();
    // These keep each event unread, and so in the hash, for a frame.
    Entity listener =
        app.system("Listen", [](Events<BodyContactBegan>, Events<BodyContactEnded>, Events<JointBroke>) {})
            .phase(PreUpdate);
};

/// The yard catches the log.
struct PhysicsSnapshots : YardTest, testing::WithParamInterface<bool> {
    static constexpr int seeds = 2, frames = 150, crowded_frame = 135;

    static std::uint64_t input(std::uint64_t seed, int frame) { return seed * 1000 + frame; }
    /// Plays one game straight, and then with `detour(game, random)` between the edits and the step of each frame.
    static void expect_one_history(std::uint64_t seed,
                                   const std::function<void(std::unique_ptr<Game>&, Random&)>& detour) {
        Game straight(GetParam(), 1);
        auto other = std::make_unique<Game>(GetParam(), 1 + seed % 2 * 3);
        straight.build(seed);
        other->build(seed);
        Random random(~seed);
        for (int frame = 0; frame < frames; ++frame) {
            for (Game* game : {&straight, other.get()}) {
                game->stir(input(seed, frame));
                if (frame == crowded_frame && seed % 2 == 1) game->crowd();
            }
            detour(other, random);
            ASSERT_EQ(other->look(), straight.look()) << "seed " << seed << ", before frame " << frame;
            straight.play(input(seed, frame));
            other->play(input(seed, frame));
            ASSERT_EQ(other->look(), straight.look()) << "seed " << seed << ", after frame " << frame;
        }
        EXPECT_TRUE(dump(other->app) == dump(straight.app));
        EXPECT_GT(straight.counts().contacts, 20U);
        EXPECT_EQ(straight.counts().contact_capacity > 4096, seed % 2 == 1);
    }

    /// From now on, `edit` changes that field of physics' entry in each snapshot.
    template <class T>
    static void alter(Game& game, std::vector<std::string> path, std::function<void(T&)> edit) {
        for (const SavedState::Entry& entry : SavedState::of(game.app).entries()) {
            if (entry.key != (game.flat ? "bodies_2d" : "bodies_3d")) continue;
            const_cast<SavedState::Entry&>(entry).save = [=, save = entry.save, type = entry.type](void* state) {
                save(state);
                const reflect::Type* held = type;
                for (const std::string& name : path) {
                    const reflect::Field* const field = held->find(name);
                    state = field ? field->in(state) : held->at(state, std::stoul(name));
                    held = field ? field->type : &held->element();
                }
                edit(*static_cast<T*>(state));
            };
        }
    }
    static void settle(Game& game) {
        game.build(3);
        for (int frame = 0; frame < 60; ++frame) {
            game.stir(frame);
            game.play(frame);
        }
        game.app.finish_load();
    }
};

TEST_P(PhysicsSnapshots, ARollbackFromOtherInputEqualsARunThatNeverHadIt) {
    Snapshot snapshot;
    for (int seed = 1; seed <= seeds; ++seed) {
        expect_one_history(seed, [&](std::unique_ptr<Game>& game, Random& random) {
            snapshot.take(game->app);
            if (random.chance(0.02)) game->crowd();
            for (std::uint32_t ahead = random.below(4); ahead > 0; --ahead) {
                game->play(random());
                game->stir(random());
            }
            snapshot.restore(game->app);
        });
    }
}

TEST_P(PhysicsSnapshots, AFileGoesOnExactlyInAnotherAppOnOtherThreads) {
    for (int seed = 1; seed <= seeds; ++seed) {
        expect_one_history(seed, [&](std::unique_ptr<Game>& game, Random& random) {
            if (!random.chance(0.2)) return;
            const std::string bytes = game->file();
            game = std::make_unique<Game>(GetParam(), 1 + random.below(4));
            if (random.chance(0.5)) {
                game->build(random());
                game->app.finish_load();
            }
            EXPECT_EQ(game->load(bytes), "");
        });
    }
}

TEST_P(PhysicsSnapshots, OneFromBeforeTheFirstBodyLeavesNone) {
    Game game(GetParam(), 1), fresh(GetParam(), 1);
    const Snapshot empty(game.app);
    settle(game);
    empty.restore(game.app);
    EXPECT_EQ(game.look(), fresh.look());
    for (Game* one : {&game, &fresh}) {
        one->play(1);
        settle(*one);
    }
    EXPECT_EQ(game.look(), fresh.look());
}

TEST_P(PhysicsSnapshots, WhatStrikesASeamFastHitsTheSameSideAfterALoad) {
    Game straight(GetParam(), 1), loaded(GetParam(), 1);
    Random random(5);
    std::vector<int> order(64);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, random);
    // The floor comes a tile at a time here, and all at once there, so the solver sorts it another way.
    for (const int tile : order) {
        const auto x = static_cast<float>(tile);
        GetParam() ? straight.world.spawn(at(x * 64, -32), box(64, 64))
                   : straight.world.spawn(at(x, -0.5F), Collider3D{});
        if (tile % 8 == 0) straight.world.progress();
        straight.app.finish_load();
    }
    for (int seam = 0; seam < 63; seam += 2) {
        const float x = static_cast<float>(seam) + 0.5F;
        GetParam()
            ? straight.world.spawn(at(x * 64, 200), RigidBody2D{.ccd = true, .velocity = {0, -9000}}, box(32, 32))
            : straight.world.spawn(at(x, 3), RigidBody3D{.velocity = {0, -100, 0}},
                                   Collider3D{seam % 4 == 0 ? Shape3D::Box : Shape3D::Sphere, Vec3(0.25F), 0.25F});
    }
    ASSERT_EQ(loaded.load(straight.file()), "");
    for (int frame = 0; frame < 10; ++frame) {
        straight.world.progress();
        loaded.world.progress();
        ASSERT_EQ(loaded.look(), straight.look()) << frame;
    }
}

TEST_P(PhysicsSnapshots, AFileOfAnotherSolverKeepsItsBodiesAndWarns) {
    Game saved(GetParam(), 1), loaded(GetParam(), 1);
    settle(saved);
    alter<std::uint64_t>(saved, {"simulation", "solver_version"}, [](auto& version) { ++version; });
    alter<std::vector<std::uint8_t>>(saved, {"simulation", "solver_state"}, [](auto& bytes) { bytes.resize(99); });
    logged.clear();
    EXPECT_EQ(loaded.load(saved.file()), "");
    EXPECT_THAT(logged, ElementsAre(HasSubstr("another version of Jolt")));
    EXPECT_EQ(loaded.app.hash(), saved.app.hash());
    EXPECT_EQ(loaded.counts().awake, saved.counts().awake);
    EXPECT_EQ(loaded.counts().contacts, saved.counts().contacts);
    loaded.world.progress();
    EXPECT_GT(loaded.counts().contacts, saved.counts().contacts * 3 / 4);
}

TEST_P(PhysicsSnapshots, AFileWithoutBodiesHasThemMadeFromItsComponents) {
    Game loaded(GetParam(), 1);
    settle(loaded);
    logged.clear();
    alter<bool>(loaded, {"is_present"}, [](bool& present) { present = false; });
    const PhysicsCounts before = loaded.counts();
    EXPECT_EQ(loaded.load(loaded.file()), "");
    EXPECT_THAT(logged, testing::Contains(HasSubstr("start anew from their components")));
    EXPECT_EQ(loaded.counts().bodies, before.bodies);

    App bare;
    bare.import(components_3d).import(components_2d);
    GetParam() ? bare.world().spawn(Transform{}, box(9, 9)) : bare.world().spawn(Transform{}, Collider3D{});
    EXPECT_EQ(loaded.load(encode_snapshot(bare, Snapshot(bare))), "");
    EXPECT_EQ(loaded.counts().bodies, 1U);
    EXPECT_TRUE(loaded.bodies_3d.cast_ray({{0, 0, 9}}) || loaded.bodies_2d.cast_ray({{-99, 0}}));
}

TEST_P(PhysicsSnapshots, DamagedBodiesAreRefusedOrHarmless) {
    Game saved(GetParam(), 1), loaded(GetParam(), 1);
    settle(saved);
    std::function<void(std::vector<std::uint8_t>&)> spoil = [](auto& bytes) { bytes.resize(bytes.size() / 2); };
    std::vector<std::uint32_t> also_free;
    alter<std::vector<std::uint8_t>>(saved, {"simulation", "solver_state"}, [&](auto& bytes) { spoil(bytes); });
    alter<std::vector<std::uint32_t>>(saved, {"simulation", "free"},
                                      [&](auto& free) { free.insert(free.end(), also_free.begin(), also_free.end()); });
    const auto untouched = loaded.look();
    EXPECT_THAT(loaded.load(saved.file()), HasSubstr("the solver's state is not that of these bodies"));
    also_free = {99'999};
    EXPECT_THAT(loaded.load(saved.file()), HasSubstr("is listed as free"));
    EXPECT_EQ(loaded.look(), untouched);

    also_free.clear();
    Random random(1);
    spoil = [&](auto& bytes) { bytes[random() % bytes.size()] = static_cast<std::uint8_t>(random()); };
    int refused = 0;
    for (int i = 0; i < 100; ++i) {
        refused += !loaded.load(saved.file()).empty();
        loaded.world.progress();
    }
    EXPECT_GT(refused, 0);
}

TEST_P(PhysicsSnapshots, BodiesOfEntitiesThatTheWorldNeverHadAreMadeAnew) {
    Game loaded(GetParam(), 1);
    settle(loaded);
    logged.clear();
    const Entity stranger(Entity::pipeline_bit - 1, 0);
    const auto replace = [stranger](Entity& entity) { entity = stranger; };
    alter<Entity>(loaded, {"simulation", "slots", "0", "spec", "entity"}, replace);
    alter<Entity>(loaded, {"sync", "links", "0", "entity"}, replace);
    const PhysicsCounts before = loaded.counts();
    EXPECT_EQ(loaded.load(loaded.file()), "");
    EXPECT_THAT(logged, testing::Contains(HasSubstr("start anew from their components")));
    EXPECT_EQ(loaded.counts().bodies, before.bodies);
}

INSTANTIATE_TEST_SUITE_P(In, PhysicsSnapshots, testing::Bool(), [](auto flat) { return flat.param ? "2D" : "3D"; });

TEST_F(PhysicsSnapshots, AFileFindsItsModelsByName) {
    const Scratch folder;
    const float corners[] = {-9, 0, -9, 0, 0, 9, 9, 0, -9};
    folder.write("floor.bin", {reinterpret_cast<const char*>(corners), sizeof corners});
    const auto model = folder.write("floor.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "floor.bin", "byteLength": 36}]})");
    Game saved(false, 1), loaded(false, 1), without(false, 1);
    saved.world.spawn(Transform{}, Collider3D{.shape = Shape3D::Mesh}, Mesh3D{.source = model.string()});
    saved.world.spawn(at(0, 0.5F), dull, sphere);
    saved.world.progress();
    const std::string bytes = saved.file();
    EXPECT_EQ(loaded.load(bytes), "");
    for (Game* game : {&saved, &loaded}) game->world.progress();
    EXPECT_EQ(loaded.look(), saved.look());
    EXPECT_EQ(loaded.counts().contacts, 1U);
    EXPECT_THAT(logged, IsEmpty());

    std::filesystem::remove(model);
    EXPECT_EQ(without.load(bytes), "");
    EXPECT_EQ(without.counts().bodies, 1U);
    EXPECT_THAT(logged, testing::Contains(HasSubstr("gives no model for the collider")));
}

} // namespace
} // namespace test
