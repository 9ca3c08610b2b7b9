#include "plane/joint_sync.hpp"
#include "plane/queries_2d.hpp"
#include "plane/source_2d.hpp"
#include "plane/walkers.hpp"

#include <orrery/app/saved_state.hpp>
#include <orrery/components.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/ecs/tracked.hpp>
#include <orrery/physics_2d.hpp>
#include <orrery/scene/project.hpp>
#include <orrery/tiles.hpp>

namespace orrery {

using namespace physics;

struct Physics2D::State : Machinery {
    State() : Machinery(Space::plane(PhysicsSettings().length_unit)) {}

    MapFigures maps;
    Walkers walkers{*this};
    Figure::Shared point = figure_of(shape_2d::Circle{0});
};

Physics2D::Physics2D() : state_(std::make_unique<State>()) {}
Physics2D::~Physics2D() = default;

std::optional<Hit2D> Physics2D::cast_ray(const Ray2D& ray, const Filter2D& filter) const {
    return cast(state_->simulation, *state_->point, 0, ray, filter);
}

std::optional<Hit2D> Physics2D::cast_shape(const Shape2D& shape, float angle, const Ray2D& ray,
                                           const Filter2D& filter) const {
    const Figure::Shared figure = figure_of(shape);
    return figure ? cast(state_->simulation, *figure, angle, ray, filter) : std::nullopt;
}

std::vector<Entity> Physics2D::overlaps(const Shape2D& shape, float angle, Vec2 position,
                                        const Filter2D& filter) const {
    const Figure::Shared figure = figure_of(shape);
    return figure ? overlap(state_->simulation, *figure, angle, position, filter) : std::vector<Entity>();
}

bool Physics2D::is_awake(Entity entity) const {
    return state_->is_awake(entity);
}

PhysicsCounts Physics2D::counts() const {
    return state_->simulation.counts();
}

void Physics2DSettings::describe(reflect::Describe<Physics2DSettings>& type) {
    type.field(&Physics2DSettings::gravity).range(-1e9, 1e9).doc("Pixels a second squared. With none, the project's.");
}

struct Physics2DSystem {
    using Bodies = AnyOf<RigidBody2D, Collider2D, TilemapCollider, CharacterController2D>;
    /// Physics' own writes show up in this one, so it holds only what is quick to compare.
    using Motions = Tracked<const Transform*, const RigidBody2D*, Bodies>;
    using Forms = Tracked<const Collider2D*, const Tilemap*, const TilemapCollider*, const Parent*, Bodies>;

    void operator()(Motions motions, Forms forms, Tracked<With<CharacterController2D>> characters, Tree tree,
                    Components2D components, Controllers controllers, Joints joints, Res<Physics2D> physics,
                    Res<const Physics2DSettings> settings, OptionalRes<const Project> project,
                    Res<const TimeSettings> pace, Dt dt, Events<Impulse> impulses, Events<Force> forces,
                    Publish<BodyContactEnded> ended, Publish<BodyContactBegan> began, Publish<JointBroke> broke,
                    Commands<Adds<Transform, SteppedPose>, Removes<SteppedPose, Joint2D>> commands,
                    Workers workers) const {
        Physics2D::State& state = *physics->state_;
        const Source2D source(components, state.maps, state.faults);
        const SyncContext context{tree, source, commands, workers, dt};

        take_settings(state, *settings, project ? project->settings.physics : PhysicsSettings());
        for (const Entity entity : motions.removed_entities()) state.maps.erase(entity);
        const auto is_current = [&](Entity entity, const Transform& transform, const RigidBody2D& body) {
            return state.sync.is_current(entity, transform, twist_of(body),
                                         [&](const Traits& old) { return traits_of(body, old); });
        };
        state.read_changes(motions, forms, characters, context, is_current);
        read_joints(joints, state, context);
        state.simulation.commit();

        state.push(impulses, forces, *pace, tree);
        if (context.dt > 0) {
            state.walkers.before_step(controllers, context);
            state.step(context, world->threads(), "physics_2d", "rigid_body");
            state.sync.write(context);
            state.walkers.after_step(
                context, [&](Entity entity) -> auto& { return components.get<CharacterController2D>(entity); });
            state.publish(ended, began);
            for (const auto& [body, joint] : state.simulation.broken()) {
                const Entity entity = state.simulation.spec(body).entity;
                commands.remove<Joint2D>(entity);
                broke({entity, state.simulation.spec(joint.target).entity, joint.force});
            }
        }
        state.faults.end_step();
    }

    static void note_frame_moves(Tree tree, Components2D components, Res<Physics2D> physics, Res<const Time> time,
                                 Res<const TimeSettings> pace) {
        Physics2D::State& state = *physics->state_;
        state.note_frame_moves(tree, Source2D(components, state.maps, state.faults), *time, *pace);
    }

    static void take_settings(Physics2D::State& state, const Physics2DSettings& settings,
                              const PhysicsSettings& project) {
        auto fault = find_out_of_range("settings.physics", reflect::type_of<PhysicsSettings>(), &project);
        const Physics2DSettings used{
            settings.gravity.value_or(Vec2(project.gravity_x, project.gravity_y) * project.length_unit)};
        if (!fault) fault = find_out_of_range("physics_2d", reflect::type_of<Physics2DSettings>(), &used);
        if (fault) return state.faults.report({}, {}, *fault, "the settings stay as they were");
        state.simulation.set_space(Space::plane(project.length_unit));
        state.simulation.set_gravity({*used.gravity, 0});
    }

    // A map's figure follows from its cells, whichever it had before, so none is saved.
    static void join_snapshots(App& app, Entity system) {
        Physics2D::State& state = *app.world().resource<Physics2D>().state_;
        add_to_snapshots(app, "bodies_2d", state, system);
        SavedState::of(app).after_restore([&state](Restored) {
            std::erase_if(state.maps, [&](const auto& map) { return state.sync.find(map.first) == no_body; });
        });
    }

    /// Only for its number of threads.
    const World* world;
};

void physics_2d(App& app) {
    app.import(components_2d).import(tilemaps).import(physics_core);
    app.resource<Physics2DSettings>("physics_2d");
    app.event<JointBroke>("joint_broke");

    World& world = app.world();
    world.emplace_resource<Physics2D>();
    world.name_resource<Physics2D>("bodies_2d");
    app.system<Physics2DSystem::note_frame_moves>("PhysicsPrepare2D").phase(world.find_phase("BeforeSteps"));
    const Phase step = world.find_phase("PhysicsStep");
    const Entity system = app.system("Physics2D", Physics2DSystem{&world}).phase(step).thread_safe();
    app.run_after_load(system);
    Physics2DSystem::join_snapshots(app, system);
}

} // namespace orrery
