#include "kept_batches.hpp"
#include "look.hpp"
#include "showing.hpp"

#include <orrery/app/input.hpp>
#include <orrery/app/log.hpp>
#include <orrery/app/saved_state.hpp>
#include <orrery/components.hpp>
#include <orrery/ecs/inspect.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/scene/project.hpp>
#include <orrery/view.hpp>
#include <orrery/view/complaints.hpp>
#include <orrery/view/finite.hpp>

#include <algorithm>

namespace orrery {
namespace {

// Nothing outlasts its frame, so a system that is switched off leaves nothing stale in the picture.
void begin_packet(Res<FramePacket> packet, Res<view::Kept> kept, Res<DrawnPoses> drawn, Res<RenderCounts> counts,
                  Res<Debug> debug, Res<const Viewpoint> viewpoint, OptionalRes<const Project> project) {
    kept->models.take_back(packet->models);
    kept->wireframes.take_back(packet->wireframes);
    packet->models.clear();
    packet->wireframes.clear();
    packet->lights.clear();
    packet->texts.clear();

    const FramePacket defaults;
    const bool has_background = project && finite(project->settings.background_color);
    packet->background = has_background ? project->settings.background_color : defaults.background;
    packet->sky_light = defaults.sky_light;
    packet->ground_light = defaults.ground_light;
    packet->view = view::drawable(*viewpoint, packet->view);

    drawn->clear();
    *counts = {};
    debug->wireframes = 0;
}

void run_in_order(World& world, std::vector<Entity> systems) {
    // In a frame's order: what finishes the packet is registered before much of what fills it.
    const std::vector<PipelineStep> steps = world.pipeline();
    std::ranges::stable_sort(systems, {}, [&](Entity system) {
        return std::ranges::find(steps, system, [](const PipelineStep& step) { return step.system.entity; });
    });
    for (const Entity system : systems)
        if (world.alive(system) && world.enabled(system) && world.can_run(system)) world.run(system);
}

// A later load is left to the next run of these systems: running them twice in a frame would apply its input twice.
void show_loaded(World& world) {
    if (world.time().frame != 0) return;
    const auto& showing = world.resource<view::Showing>();
    std::vector<Entity> systems = showing.systems;
    systems.append_range(showing.only_on_load);
    run_in_order(world, std::move(systems));
}

/// While it lives, the last frame's input is out of sight.
class ShowingAgain {
public:
    explicit ShowingAgain(World& world) : world_(world) {
        if (Input* const state = world.try_resource<Input>()) input_ = std::exchange(*state, state->at_rest());
        world.resource<view::Showing>().again = true;
    }
    ShowingAgain(const ShowingAgain&) = delete;
    ~ShowingAgain() {
        world_.resource<view::Showing>().again = false;
        if (input_) world_.resource<Input>() = *std::move(input_);
    }

private:
    World& world_;
    std::optional<Input> input_;
};

void show_restored(App& app, Restored from) {
    if (from != Restored::FromFile) return;
    try {
        show_world(app);
    } catch (const std::exception& error) {
        log::warning("the restored game cannot be shown before its next frame: {}", error.what());
    }
}

// Unlike App::resource, this keeps it out of the dump and the hash.
template <class T>
void add_resource(World& world, std::string_view name) {
    world.emplace_resource<T>();
    world.name_resource<T>(name);
}

} // namespace

void view_core(App& app) {
    app.import(components_3d);
    app.resource<Viewpoint>("view");
    app.resource<RenderCounts>("render");

    World& world = app.world();
    add_resource<FramePacket>(world, "frame_packet");
    add_resource<DrawnPoses>(world, "drawn_poses");
    add_resource<view::Kept>(world, "kept_batches");
    add_resource<Complaints>(world, "view_messages");
    add_resource<view::Showing>(world, "showing");
    SavedState::of(app).add("drawn_bodies", world.resource<DrawnPoses>().moving);
    SavedState::of(app).after_restore([&app](Restored from) { show_restored(app, from); });

    world.phase("OnView", PreStore);
    app.run_after_load(app.system<show_loaded>("ShowLoaded").manual());
    show_on_load(app, app.system<begin_packet>("PacketBegin").phase(OnLoad));
}

void show_on_load(App& app, Entity system) {
    app.import(view_core);
    app.world().resource<view::Showing>().systems.push_back(system);
}

void show_world(App& app) {
    World& world = app.world();
    const auto* const showing = world.try_resource<view::Showing>();
    if (!showing) return;
    const ShowingAgain again(world);
    run_in_order(world, showing->systems);
}

} // namespace orrery
