#include <orrery/ecs/res.hpp>
#include <orrery/view_2d.hpp>

#include <glm/common.hpp>

namespace orrery {
namespace {

/// What of a pose shows in the XY plane.
struct Placement {
    Vec2 x_axis, y_axis, origin;
};

Placement flatten(const Mat4& pose) {
    return {Vec2(pose[0]), Vec2(pose[1]), Vec2(pose[3])};
}

/// The same as of Transform::matrix, without the other ten numbers.
Placement flatten(const Transform& transform) {
    const Quat q = transform.rotation;
    return {Vec2(1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z)) * transform.scale.x,
            Vec2(2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z)) * transform.scale.y,
            Vec2(transform.position)};
}

/// A resource: the bounds of each view, so that they are worked out once a frame.
struct Sights {
    std::vector<Rect> bounds;
};

struct Painter {
    Picture2D& picture;
    std::span<const Rect> sights;
    Palette& palette;
    const Assets& assets;
    const DrawnPoses& drawn;
    Poses poses;
    Complaints& complaints;

    void draw(Entity entity, const Sprite& sprite, const Material2D* material, bool unlit, const Placement& at) const {
        // Asked for even out of view, which keeps the image loaded.
        const Palette::Swatch swatch =
            palette.find({sprite.texture_id, sprite.region, material, unlit}, assets, picture);
        if (!sprite.visible) return;

        const Vec2 from(sprite.uv_rect.x, sprite.uv_rect.y), to(sprite.uv_rect.z, sprite.uv_rect.w);
        const Vec2 size = sprite.size ? *sprite.size : swatch.size * glm::abs(to - from);
        const Vec2 across = at.x_axis * size.x, up = at.y_axis * size.y;
        const Vec2 corner = at.origin - across * sprite.anchor.x - up * sprite.anchor.y;
        const Vec2 middle = corner + (across + up) / 2.F, reach = (glm::abs(across) + glm::abs(up)) / 2.F;
        const Rect box{middle - reach, middle + reach};
        if (!finite(Vec4(box.min, box.max), sprite.uv_rect, sprite.color)) return complain(entity, sprite);

        const Vec2 start(swatch.uv.x, swatch.uv.y), span = Vec2(swatch.uv.z, swatch.uv.w) - start;
        const Depth depth{sprite.z_order, sprite.y_sort ? std::optional(at.origin.y) : std::nullopt, entity};
        for (std::size_t i = 0; i < sights.size(); ++i)
            if (sights[i].overlaps(box))
                picture.views[i].list.add(depth, {corner, across, up, Vec4(start + from * span, start + to * span),
                                                  sprite.color, swatch.paint});
    }

    void complain(Entity entity, const Sprite& sprite) const {
        if (complaints.check_pose(entity, drawn.of(entity, poses), drawn, poses) &&
            complaints.check(entity, "sprite.color", sprite.color, poses) &&
            complaints.check(entity, "sprite.anchor", sprite.anchor, poses) &&
            complaints.check(entity, "sprite.uv_rect", sprite.uv_rect, poses))
            complaints.warn(entity, "sprite.size", "is not finite, or too large", poses);
    }
};

template <class... Fields>
using Sprites = Query<Entity, const Sprite, const Material2D*, const Unlit*, Fields...>;

void sync_sprites(Sprites<const Transform*, Without<Parent>> roots,
                  Sprites<const WorldTransform*, With<Parent>> children, Res<FramePacket> packet, Res<Sights> sights,
                  Res<Palette> palette, Res<const Assets> assets, Res<const DrawnPoses> drawn, Poses poses,
                  Res<Complaints> complaints) {
    sights->bounds.clear();
    for (const View2D& view : packet->flat.views) sights->bounds.push_back(view.bounds());
    const Painter painter{packet->flat, sights->bounds, *palette, *assets, *drawn, poses, *complaints};

    // Most are drawn just where they are, and their pose is in the same row.
    const bool any_blended = !drawn->blended().empty();
    for (const auto [entity, sprite, material, unlit, transform] : roots) {
        const bool plain = transform && !(any_blended && drawn->is_blended(entity));
        painter.draw(entity, sprite, material, unlit != nullptr,
                     plain ? flatten(*transform) : flatten(drawn->of(entity, poses)));
    }
    for (const auto [entity, sprite, material, unlit, world] : children) {
        const bool plain = world && !(any_blended && drawn->is_blended(entity));
        painter.draw(entity, sprite, material, unlit != nullptr,
                     plain ? flatten(world->matrix) : flatten(drawn->of(entity, poses)));
    }
}

} // namespace

void sprite_sync_system(App& app) {
    app.import(view_2d_core);
    app.world().emplace_resource<Sights>();
    app.world().name_resource<Sights>("sprite_sights");
    show_on_load(app, app.system<sync_sprites>("SpriteSync").phase(app.world().find_phase("OnDraw")));
}

} // namespace orrery
