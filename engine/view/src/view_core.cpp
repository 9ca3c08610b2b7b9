#include "kept_batches.hpp"
#include "look.hpp"
#include "showing.hpp"

#include <orrery/app/saved_state.hpp>
#include <orrery/components.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/scene/project.hpp>
#include <orrery/view.hpp>
#include <orrery/view/complaints.hpp>
#include <orrery/view/finite.hpp>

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
    SavedState::of(app).add("drawn_bodies", world.resource<DrawnPoses>().moving);

    world.phase("OnView", PreStore);
    view::add_showing(app);
    show_on_load(app, app.system<begin_packet>("PacketBegin").phase(OnLoad));
}

} // namespace orrery
