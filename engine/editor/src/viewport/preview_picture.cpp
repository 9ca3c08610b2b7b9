#include "viewport/preview_picture.hpp"

#include "viewport/extent.hpp"
#include "viewport/grid.hpp"

#include <orrery/ecs/res.hpp>
#include <orrery/view_2d.hpp>

namespace orrery::editor {
namespace {

struct EditorView {
    Lens lens;
};

// After the game's cameras, and before all that is drawn only where it is in view.
void take_view_over(Res<const EditorView> editor, Res<FramePacket> packet, Res<Viewpoint> viewpoint) {
    const Lens& lens = editor->lens;
    if (!lens.flat) {
        *viewpoint = {lens.eye, lens.forward, EditorCamera::fov};
        return;
    }
    View2D& view = packet->flat.views.back();
    view.size = lens.size;
    view.centre = lens.eye;
    view.rotation = 0;
    view.pixels_per_unit = lens.magnification;
    view.pixel_size = 1;
}

void editor_view(App& app) {
    World& world = app.world();
    world.emplace_resource<EditorView>();
    world.name_resource<EditorView>("editor_view");
    show_on_load(app, app.system<take_view_over>(editor_view_system).phase(world.find_phase("OnView")));
}

/// The UI is made for the game's screen. This lays it on the part of the plane which that shows.
void lay_ui_on_plane(Picture2D& picture, const Mat4& screen, const Lens& lens) {
    const glm::mat2 axes = glm::mat2(Vec2(screen[0]), -Vec2(screen[1])) * lens.magnification;
    const Vec2 middle = (Vec2(screen * Vec4(picture.screen / 2.F, 0, 1)) - Vec2(lens.eye)) * lens.magnification;
    const DrawList made = std::exchange(picture.ui, {});
    for (const Batch2D& batch : made.batches())
        for (const std::uint32_t place : made.order().subspan(batch.first, batch.count)) {
            if (batch.kind == Batch2D::Kind::Quads) {
                const Quad& quad = made.quads()[place];
                picture.ui.add({}, Quad{middle + axes * quad.corner, axes * quad.across, axes * quad.up, quad.uv,
                                        quad.color, quad.paint});
                continue;
            }
            PacketText text = made.texts()[place];
            text.origin = middle + axes * text.origin;
            text.x_axis = axes * text.x_axis;
            text.y_axis = axes * text.y_axis;
            picture.ui.add({}, std::move(text));
        }
    picture.ui.finish(picture.paints);
    picture.screen = lens.size;
}

} // namespace

const FramePacket* show_preview(App& app, const EditorCamera& camera, Vec2 size, PictureAids aids) {
    World& world = app.world();
    auto* const packet = world.try_resource<FramePacket>();
    if (!packet) return nullptr;
    app.import(editor_view);
    const Lens lens = camera.lens(size);
    world.resource<EditorView>().lens = lens;
    world.resource<Debug>().enabled = aids.colliders;
    show_world(app);
    world.resource<Debug>().enabled = false;

    packet->texts.clear(); // the debug overlay's
    if (lens.flat) {
        packet->models.clear();
        packet->wireframes.clear();
        lay_ui_on_plane(packet->flat, screen_pose(world), lens);
        return packet;
    }
    packet->flat.views.back().list.clear();
    packet->flat.ui.clear();
    packet->flat.lighting.clear();
    // At full strength they would hide what they outline.
    for (ModelBatch& batch : packet->wireframes)
        for (orrery::Instance& outline : batch.instances) outline.color.a *= 0.3F;
    if (aids.grid) add_ground_grid(*packet, camera.target, camera.distance);
    return packet;
}

bool is_spatial(const World& world) {
    std::int64_t lead = 0;
    for (const Entity entity : world.entities()) {
        if (world.has<Camera3D>(entity)) return true;
        lead += int{world.has<Mesh3D>(entity) || world.has<Light3D>(entity)} -
                int{world.has<Sprite>(entity) || world.has<Camera2D>(entity)};
    }
    return lead > 0;
}

} // namespace orrery::editor
