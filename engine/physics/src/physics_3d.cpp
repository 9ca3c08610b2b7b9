#include "characters.hpp"
#include "machinery.hpp"
#include "source_3d.hpp"

#include <orrery/app/app.hpp>
#include <orrery/app/saved_state.hpp>
#include <orrery/components.hpp>
#include <orrery/components/unit_vector.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/ecs/tracked.hpp>
#include <orrery/physics.hpp>

namespace orrery {

using namespace physics;

struct Physics3D::State : Machinery {
    Characters characters{simulation, sync};
};

Physics3D::Physics3D() : state_(std::make_unique<State>()) {}
Physics3D::~Physics3D() = default;

std::optional<Hit3D> Physics3D::cast_ray(const Ray3D& ray) const {
    const std::optional<Vec3> direction = unit_vector(ray.direction);
    if (!is_finite(ray.origin) || !direction || !(ray.max_distance > 0)) return std::nullopt;
    Ray3D unit = ray;
    unit.direction = *direction;
    unit.max_distance = std::min(ray.max_distance, 4 * max_coordinate);
    return state_->simulation.cast_ray(unit);
}

bool Physics3D::is_awake(Entity entity) const {
    return state_->is_awake(entity);
}

PhysicsCounts Physics3D::counts() const {
    return state_->simulation.counts();
}

void Physics3DSettings::describe(reflect::Describe<Physics3DSettings>& type) {
    type.field(&Physics3DSettings::gravity).range(-1e6, 1e6).doc("Metres a second squared.");
}

struct Physics3DSystem {
    using Bodies = AnyOf<RigidBody3D, Collider3D>;
    /// Physics' own writes show up in this one, so it holds only what is quick to compare.
    using Motions = Tracked<const Transform*, const RigidBody3D*, Bodies>;
    using Forms = Tracked<const Collider3D*, const Mesh3D*, const Parent*, Bodies>;

    void operator()(Motions motions, Forms forms, Tracked<With<Movable>, Bodies> characters, Tree tree,
                    Components3D components, Movables movables, Res<Physics3D> physics,
                    Res<const Physics3DSettings> settings, Res<const Assets> assets, Res<const TimeSettings> pace,
                    Dt dt, Events<Impulse> impulses, Events<Force> forces, Publish<BodyContactEnded> ended,
                    Publish<BodyContactBegan> began,
                    Commands<Adds<Transform, SteppedPose>, Removes<SteppedPose>> commands, Workers workers) const {
        Physics3D::State& state = *physics->state_;
        const Source3D source(components, *assets);
        const SyncContext context{tree, source, commands, workers, dt};

        const auto is_current = [&](Entity entity, const Transform& transform, const RigidBody3D& body) {
            return state.sync.is_current(entity, transform, twist_of(body),
                                         [&](const Traits&) { return traits_of(body); });
        };
        state.read_changes(motions, forms, characters, context, is_current);
        if (const auto fault = find_out_of_range("physics_3d", reflect::type_of<Physics3DSettings>(), &*settings))
            state.faults.report({}, {}, *fault, "gravity stays as it was");
        else
            state.simulation.set_gravity(settings->gravity);
        state.simulation.commit();

        state.push(impulses, forces, *pace, tree);
        if (context.dt > 0) {
            state.characters.before_step(movables, dt);
            state.step(context, world->threads(), "physics_3d", "rigid_body_3d");
        }
        state.characters.after_step(movables, dt);
        if (context.dt > 0) {
            state.sync.write(context);
            state.publish(ended, began);
        }
        state.faults.end_step();
    }

    static void note_frame_moves(Tree tree, Components3D components, Res<Physics3D> physics, Res<const Assets> assets,
                                 Res<const Time> time, Res<const TimeSettings> pace) {
        physics->state_->note_frame_moves(tree, Source3D(components, *assets), *time, *pace);
    }

    static void join_snapshots(App& app, Entity system) {
        Physics3D::State& state = *app.world().resource<Physics3D>().state_;
        add_to_snapshots(app, "bodies_3d", state, system);
        SavedState::of(app).add<Characters::Saved>(
            "characters_3d", [&state](Characters::Saved& saved) { state.characters.save(saved); },
            [&state](const Characters::Saved& saved) { state.characters.restore(saved); });
    }

    /// Only for its number of threads.
    const World* world;
};

void physics_3d(App& app) {
    app.import(components_3d).import(assets).import(physics_core);
    app.resource<Physics3DSettings>("physics_3d");

    World& world = app.world();
    world.emplace_resource<Physics3D>();
    world.name_resource<Physics3D>("bodies_3d");
    app.system<Physics3DSystem::note_frame_moves>("PhysicsPrepare").phase(world.find_phase("BeforeSteps"));
    const Phase step = world.find_phase("PhysicsStep");
    const Entity system = app.system("Physics", Physics3DSystem{&world}).phase(step).thread_safe();
    app.run_after_load(system);
    Physics3DSystem::join_snapshots(app, system);
}

} // namespace orrery
