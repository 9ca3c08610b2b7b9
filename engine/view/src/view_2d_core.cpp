#include "framing.hpp"

#include <orrery/assets/atlas.hpp>
#include <orrery/assets/material_graph.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/scene/project.hpp>
#include <orrery/view_2d.hpp>

namespace orrery {
namespace {

// As with the rest of the packet, nothing outlasts its frame.
void begin_picture(Res<FramePacket> packet, Res<Palette> palette, Res<view::Framing> framing, Res<const Screen> screen,
                   Res<const Time> time, OptionalRes<const Project> project) {
    Picture2D& picture = packet->flat;
    picture.screen = screen->size;
    picture.time = time->elapsed;
    picture.lighting.clear();
    picture.ui.clear();
    for (View2D& view : picture.views) view.list.clear();
    palette->begin_frame(picture, project ? project->settings.texture_filter : TextureFilter::Default);

    framing->drawn_offsets.clear();
    framing->spare_views.clear();
    for (; picture.views.size() > 1; picture.views.erase(picture.views.end() - 2))
        framing->spare_views.push_back(std::move(picture.views.end()[-2]));
    picture.views.resize(1);
    picture.views[0].target.clear();
    view::frame(picture.views[0], screen->size);
}

void sort_draws(Res<FramePacket> packet) {
    packet->flat.finish();
}

} // namespace

void view_2d_core(App& app) {
    app.import(assets).import(screen_system).import(drawn_pose_system);
    World& world = app.world();
    world.resource<Assets>().add_kind<Atlas>();
    world.resource<Assets>().add_kind<MaterialGraph>();
    world.emplace_resource<Palette>();
    world.name_resource<Palette>("palette");
    world.emplace_resource<view::Framing>();
    world.name_resource<view::Framing>("framing");
    world.phase("OnDraw", OnStore);
    show_on_load(app, app.system<begin_picture>("PictureBegin").phase(OnLoad));
    show_on_load(app, app.system<sort_draws>("SortDraws").phase(world.phase("OnSort", OnStore)));
}

} // namespace orrery
