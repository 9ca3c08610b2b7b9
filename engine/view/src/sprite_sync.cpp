#include <orrery/ecs/res.hpp>
#include <orrery/view_2d.hpp>

#include <immintrin.h>

namespace orrery {
namespace {

template <int a, int b, int c, int d>
__m128 pick(__m128 from) {
    return _mm_shuffle_ps(from, from, _MM_SHUFFLE(d, c, b, a));
}

__m128 twice(Vec2 pair) {
    return _mm_castpd_ps(_mm_set1_pd(std::bit_cast<double>(pair)));
}

__m128 magnitude(__m128 numbers) {
    return _mm_andnot_ps(_mm_set1_ps(-0.F), numbers);
}

/// What of a pose shows in the XY plane.
struct Placement {
    __m128 axes;   ///< X, and then Y
    __m128 origin; ///< twice
};

Placement flatten(const Mat4& pose) {
    return {_mm_setr_ps(pose[0].x, pose[0].y, pose[1].x, pose[1].y), twice(pose[3])};
}

/// The same as of Transform::matrix, without the other ten numbers.
Placement flatten(const Transform& transform) {
    const Quat& rotation = transform.rotation;
    const __m128 q = _mm_setr_ps(rotation.x, rotation.y, rotation.z, rotation.w);
    const __m128 turn = pick<1, 0, 0, 0>(q) * pick<1, 1, 1, 0>(q) * _mm_setr_ps(-2, 2, 2, -2) +
                        pick<2, 3, 3, 2>(q) * pick<2, 2, 2, 2>(q) * _mm_setr_ps(-2, 2, -2, -2);
    return {(_mm_setr_ps(1, 0, 0, 1) + turn) * pick<0, 0, 1, 1>(twice(transform.scale)), twice(transform.position)};
}

/// Rows lie side by side, and these are too long for the processor to keep ahead of by itself.
void fetch_ahead(const Sprite& sprite) {
    const std::uintptr_t ahead = std::bit_cast<std::uintptr_t>(&sprite) + 16 * sizeof(Sprite);
    for (std::size_t line = 0; line < sizeof(Sprite); line += 64)
        __builtin_prefetch(std::bit_cast<const void*>(ahead + line));
}

/// A resource: sprites that wait to be culled. Whether one is in view is as good as random, so a branch on it would
/// cost as much as all the rest. In a block it takes none.
struct Block {
    static constexpr std::size_t most = 128;

    struct Entry {
        __m128 box; ///< the lowest corner, and the highest negated
        Quad quad;
        Depth depth;
    };

    void hand_to(Picture2D& picture) {
        for (std::size_t v = 0; v < sights.size(); ++v) {
            const __m128 sight = _mm_setr_ps(sights[v].max.x, sights[v].max.y, -sights[v].min.x, -sights[v].min.y);
            std::array<std::uint8_t, most> seen{};
            std::size_t found = 0;
            for (std::size_t i = 0; i < count; ++i) {
                seen[found] = static_cast<std::uint8_t>(i);
                found += _mm_movemask_ps(_mm_cmpgt_ps(entries[i].box, sight)) == 0 ? 1 : 0;
            }
            DrawList& list = picture.views[v].list;
            for (const std::uint8_t i : std::span(seen).first(found)) list.add(entries[i].depth, entries[i].quad);
        }
        count = 0;
    }

    std::vector<Rect> sights; ///< the bounds of each view
    std::array<Entry, most> entries{};
    std::size_t count = 0;
};

struct Painter {
    Picture2D& picture;
    Block& block;
    Palette& palette;
    const Assets& assets;
    const DrawnPoses& drawn;
    Poses poses;
    Complaints& complaints;

    [[gnu::always_inline]] void draw(Entity entity, const Sprite& sprite, const Material2D* material, bool unlit,
                                     const Placement& at) const {
        fetch_ahead(sprite);
        // Asked for even out of view, which keeps the image loaded.
        const Palette::Swatch swatch =
            palette.find({sprite.texture_id, sprite.region, material, unlit}, assets, picture);
        if (!sprite.visible) return;

        const __m128 part = _mm_loadu_ps(&sprite.uv_rect.x), region = _mm_loadu_ps(&swatch.uv.x);
        const __m128 size =
            sprite.size ? twice(*sprite.size) : twice(swatch.size) * magnitude(pick<2, 3, 0, 1>(part) - part);
        const __m128 edges = at.axes * pick<0, 0, 1, 1>(size);
        const __m128 across = pick<0, 1, 0, 1>(edges), up = pick<2, 3, 2, 3>(edges);
        const __m128 corner = at.origin - across * sprite.anchor.x - up * sprite.anchor.y;
        const __m128 signs = _mm_setr_ps(1, 1, -1, -1), zero = _mm_setzero_ps();
        const __m128 box = corner * signs + (_mm_min_ps(zero, across * signs) + _mm_min_ps(zero, up * signs));
        // Times zero, only a finite number is a number.
        if (_mm_movemask_ps(_mm_cmpunord_ps(box * 0, part * 0 + _mm_loadu_ps(&sprite.color.r) * 0)) != 0) [[unlikely]]
            return complain(entity, sprite);

        Block::Entry& entry = block.entries[block.count];
        const __m128 start = pick<0, 1, 0, 1>(region);
        entry.box = box;
        entry.quad.corner = {corner[0], corner[1]};
        entry.quad.across = {edges[0], edges[1]};
        entry.quad.up = {edges[2], edges[3]};
        _mm_storeu_ps(&entry.quad.uv.x, start + part * (pick<2, 3, 2, 3>(region) - start));
        entry.quad.color = sprite.color;
        entry.quad.paint = swatch.paint;
        entry.depth.z = sprite.z_order;
        entry.depth.y = at.origin[1];
        if (!sprite.y_sort) entry.depth.y.reset();
        entry.depth.entity = entity;
        if (++block.count == Block::most) block.hand_to(picture);
    }

    [[gnu::noinline]] void complain(Entity entity, const Sprite& sprite) const {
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
                  Sprites<const WorldTransform*, With<Parent>> children, Res<FramePacket> packet, Res<Block> block,
                  Res<Palette> palette, Res<const Assets> assets, Res<const DrawnPoses> drawn, Poses poses,
                  Res<Complaints> complaints) {
    block->sights.clear();
    for (const View2D& view : packet->flat.views) block->sights.push_back(view.bounds());
    const Painter painter{packet->flat, *block, *palette, *assets, *drawn, poses, *complaints};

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
    block->hand_to(packet->flat);
}

} // namespace

void sprite_sync_system(App& app) {
    app.import(view_2d_core);
    app.world().emplace_resource<Block>();
    app.world().name_resource<Block>("sprite_block");
    show_on_load(app, app.system<sync_sprites>("SpriteSync").phase(app.world().find_phase("OnDraw")));
}

} // namespace orrery
