#include <orrery/ecs/res.hpp>
#include <orrery/view/fonts.hpp>
#include <orrery/view_2d.hpp>

#include <glm/common.hpp>

namespace orrery {
namespace {

/// Holds all of the text, without shaping it: no byte takes more room than the widest tab.
Rect loose_bounds(const Text& text, const Mat4& pose) {
    constexpr float ems_a_byte = 4, overhang = 18;
    const float ems = static_cast<float>(text.text.size()) * ems_a_byte + overhang;
    const Vec2 reach = (glm::abs(Vec2(pose[0])) + glm::abs(Vec2(pose[1]))) * (ems * text.font_size);
    return {Vec2(pose[3]) - reach, Vec2(pose[3]) + reach};
}

bool is_sound(Entity entity, const Text& text, Complaints& complaints, Poses poses) {
    return complaints.check(entity, "text.font_size", text.font_size, poses) &&
           complaints.check(entity, "text.color", text.color, poses) &&
           complaints.check(entity, "text.wrap_width", text.wrap_width, poses) &&
           complaints.check(entity, "text.outline.width", text.outline.width, poses) &&
           complaints.check(entity, "text.outline.color", text.outline.color, poses);
}

void sync_texts(Query<Entity, const Text, const Material2D*, const Unlit*> texts, Res<FramePacket> packet,
                Res<Palette> palette, Res<Fonts> known_fonts, Res<const Assets> assets, Res<const DrawnPoses> drawn,
                Poses poses, Res<Complaints> complaints) {
    Picture2D& picture = packet->flat;
    for (const auto [entity, text, material, unlit] : texts) {
        // Asked for even out of view, which keeps their files loaded.
        const std::shared_ptr<const Font> font = known_fonts->find(text.font_id, *assets);
        const PaintId paint = palette->find({.material = material, .unlit = unlit != nullptr}, *assets, picture).paint;
        if (!text.visible || text.text.empty()) continue;

        const Mat4 pose = drawn->of(entity, poses);
        if (!complaints->check_pose(entity, pose, *drawn, poses) || !is_sound(entity, text, *complaints, poses))
            continue;
        const Rect bounds = loose_bounds(text, pose);
        const Depth depth{text.z_order, text.y_sort ? std::optional(pose[3].y) : std::nullopt, entity};
        for (View2D& view : picture.views) {
            if (!view.bounds().overlaps(bounds)) continue;
            view.list.add(depth, PacketText{.text = text.text,
                                            .font = font,
                                            .origin = Vec2(pose[3]),
                                            .x_axis = Vec2(pose[0]),
                                            .y_axis = Vec2(pose[1]),
                                            .size = text.font_size,
                                            .color = text.color,
                                            .align = text.align,
                                            .vertical_align = text.vertical_align,
                                            .wrap_width = text.wrap_width,
                                            .rich = text.rich,
                                            .bold = text.bold,
                                            .outline = text.outline,
                                            .paint = paint});
        }
    }
}

} // namespace

void text_sync_system(App& app) {
    app.import(view_2d_core).import(fonts);
    show_on_load(app, app.system<sync_texts>("TextSync").phase(app.world().find_phase("OnDraw")));
}

} // namespace orrery
