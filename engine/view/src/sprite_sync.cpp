#include <orrery/ecs/res.hpp>
#include <orrery/view_2d.hpp>

#include <immintrin.h>

#include <cmath>
#include <utility>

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
    __m128 axes = _mm_setr_ps(1, 0, 0, 1);
    if (_mm_movemask_ps(_mm_cmpneq_ps(q, _mm_setr_ps(0, 0, 0, 1))) != 0) // most sprites are not turned
        axes += pick<1, 0, 0, 0>(q) * pick<1, 1, 1, 0>(q) * _mm_setr_ps(-2, 2, 2, -2) +
                pick<2, 3, 3, 2>(q) * pick<2, 2, 2, 2>(q) * _mm_setr_ps(-2, 2, -2, -2);
    return {axes * pick<0, 0, 1, 1>(twice(transform.scale)), twice(transform.position)};
}

/// Rows lie side by side, and these are too long for the processor to keep ahead of by itself.
void fetch_ahead(const Sprite& sprite) {
    const std::uintptr_t ahead = std::bit_cast<std::uintptr_t>(&sprite) + 32 * sizeof(Sprite);
    for (std::size_t line = 0; line < sizeof(Sprite); line += 64)
        __builtin_prefetch(std::bit_cast<const void*>(ahead + line));
}

/// A sprite on its way to the views.
struct Entry {
    Placement at;
    Palette::Swatch swatch;
    const Sprite* sprite;
    const Material2D* material;
    bool unlit;
    Entity entity;
    __m128 box; ///< the lowest corner, and the highest negated
    Quad quad;
};

/// Works out its quad and its box.
void shape(Entry& entry) {
    const Sprite& sprite = *entry.sprite;
    const __m128 part = _mm_loadu_ps(&sprite.uv_rect.x), region = _mm_loadu_ps(&entry.swatch.uv.x);
    const __m128 size =
        sprite.size ? twice(*sprite.size) : twice(entry.swatch.size) * magnitude(pick<2, 3, 0, 1>(part) - part);
    const __m128 edges = entry.at.axes * pick<0, 0, 1, 1>(size);
    const __m128 across = pick<0, 1, 0, 1>(edges), up = pick<2, 3, 2, 3>(edges);
    const __m128 corner = entry.at.origin - (across * sprite.anchor.x + up * sprite.anchor.y);
    const __m128 signs = _mm_setr_ps(1, 1, -1, -1), zero = _mm_setzero_ps();
    entry.box = corner * signs + (_mm_min_ps(zero, across * signs) + _mm_min_ps(zero, up * signs));

    const __m128 start = pick<0, 1, 0, 1>(region);
    entry.quad.corner = {corner[0], corner[1]};
    entry.quad.across = {edges[0], edges[1]};
    entry.quad.up = {edges[2], edges[3]};
    entry.quad.uv = std::bit_cast<Vec4>(start + part * (pick<2, 3, 2, 3>(region) - start));
    entry.quad.color = sprite.color;
    entry.quad.paint = entry.swatch.paint;
}

/// Zeros for an entry whose numbers are all finite: times zero, no other is a number.
__m128 flaws_of(const Entry& entry) {
    return _mm_or_ps(entry.box * 0,
                     _mm_or_ps(_mm_loadu_ps(&entry.sprite->uv_rect.x) * 0, _mm_loadu_ps(&entry.sprite->color.r) * 0));
}

bool has_nan(__m128 numbers) {
    return _mm_movemask_ps(_mm_cmpunord_ps(numbers, numbers)) != 0;
}

/// A resource. Sprites go through each step a block at a time, as the processor can overlap the turns of a short loop
/// and not of one that does it all.
struct Block {
    static constexpr std::size_t most = 64;

    std::vector<Rect> sights; ///< the bounds of each view
    std::array<Entry, most> entries{};
};

// Whether a sprite is in view is as good as random, so it is found without a branch.
void add_seen(std::span<const Entry> entries, const Rect& sight, DrawList& list) {
    const __m128 limits = _mm_setr_ps(sight.max.x, sight.max.y, -sight.min.x, -sight.min.y);
    static_assert(Block::most <= 64);
    std::uint64_t seen = 0;
    for (std::size_t i = 0; i < entries.size(); ++i)
        seen |= std::uint64_t{_mm_movemask_ps(_mm_cmple_ps(entries[i].box, limits)) == 0b1111} << i;
    for (; seen != 0; seen &= seen - 1) {
        const Entry& entry = entries[std::countr_zero(seen)];
        const Sprite& sprite = *entry.sprite;
        list.add({sprite.z_order, sprite.y_sort ? std::optional(entry.at.origin[1]) : std::nullopt, entry.entity},
                 entry.quad);
    }
}

struct Painter {
    Picture2D& picture;
    Block& block;
    Palette& palette;
    const Assets& assets;
    const DrawnPoses& drawn;
    Poses poses;
    Complaints& complaints;
    std::size_t waiting = 0;

    [[gnu::always_inline]] void draw(Entity entity, const Sprite& sprite, const Material2D* material, bool unlit,
                                     const Placement& at) {
        fetch_ahead(sprite);
        Entry& entry = block.entries[waiting];
        entry.at = at;
        entry.sprite = &sprite;
        entry.material = material;
        entry.unlit = unlit;
        entry.entity = entity;
        if (!sprite.visible) [[unlikely]]
            find_swatches({&entry, 1}); // which keeps its image loaded
        else if (++waiting == Block::most)
            flush();
    }

    // Flattened, so that where the palette is in the same unit a known texture costs no call.
    [[gnu::noinline, gnu::flatten]] void find_swatches(std::span<Entry> entries) const {
        for (Entry& entry : entries) {
            const Palette::Look look{entry.sprite->texture_id, entry.sprite->region, entry.material, entry.unlit};
            new (&entry.swatch) Palette::Swatch(palette.find(look, assets, picture)); // a copy would stall on it
        }
    }

    [[gnu::noinline]] void flush() {
        const std::span entries = std::span(block.entries).first(std::exchange(waiting, 0));
        find_swatches(entries);
        __m128 flaws = _mm_setzero_ps();
        for (Entry& entry : entries) {
            shape(entry);
            flaws = _mm_or_ps(flaws, flaws_of(entry));
        }
        if (has_nan(flaws)) [[unlikely]]
            leave_out_flawed(entries);
        for (std::size_t i = 0; i < block.sights.size(); ++i) add_seen(entries, block.sights[i], picture.views[i].list);
    }

    [[gnu::noinline]] void leave_out_flawed(std::span<Entry> entries) const {
        for (Entry& entry : entries) {
            if (!has_nan(flaws_of(entry))) continue;
            complain(entry.entity, *entry.sprite);
            entry.box = _mm_set1_ps(NAN);
        }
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
                  Sprites<const WorldTransform*, With<Parent>> children, Res<FramePacket> packet, Res<Block> block,
                  Res<Palette> palette, Res<const Assets> assets, Res<const DrawnPoses> drawn, Poses poses,
                  Res<Complaints> complaints) {
    block->sights.clear();
    for (const View2D& view : packet->flat.views) block->sights.push_back(view.bounds());
    Painter painter{packet->flat, *block, *palette, *assets, *drawn, poses, *complaints};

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
    painter.flush();
}

} // namespace

void sprite_sync_system(App& app) {
    app.import(view_2d_core);
    app.world().emplace_resource<Block>();
    app.world().name_resource<Block>("sprite_block");
    show_on_load(app, app.system<sync_sprites>("SpriteSync").phase(app.world().find_phase("OnDraw")));
}

} // namespace orrery
