#include <orrery/components.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/view_2d.hpp>

namespace orrery {
namespace {

void begin_picture(Res<FramePacket> packet, Res<const Time> time) {
    Picture2D& picture = packet->flat;
    picture.time = time->elapsed;
    picture.paints.resize(1);
    for (View2D& view : picture.views) view.list.clear();
    picture.lighting.clear();
    picture.ui.clear();
}

void sort_draws(Res<FramePacket> packet) {
    packet->flat.finish();
}

} // namespace

void view_2d_core(App& app) {
    app.import(components_2d).import(assets).import(drawn_pose_system);
    World& world = app.world();
    world.emplace_resource<Palette>();
    world.name_resource<Palette>("palette");
    world.phase("OnDraw", OnStore);
    show_on_load(app, app.system<begin_picture>("PictureBegin").phase(OnLoad));
    show_on_load(app, app.system<sort_draws>("SortDraws").phase(OnRender));
}

} // namespace orrery
