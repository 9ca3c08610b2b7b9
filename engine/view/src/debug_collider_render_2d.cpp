#include <orrery/components/collider_2d.hpp>
#include <orrery/components/joint_2d.hpp>
#include <orrery/components/plane_pose.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/tiles.hpp>
#include <orrery/view_2d.hpp>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <climits>
#include <numbers>

namespace orrery {
namespace {

using glm::dvec2;

constexpr Color joint_color{1, 0.6F, 0, 1};
/// A view of more cells than this would show their outlines as a blur.
constexpr double most_cells = 250'000;

/// An entity's place in the plane, taken apart as physics does it: a body is scaled, and then turned.
struct BodyPose : PlanePose<double> {
    explicit BodyPose(const Mat4& matrix) {
        const PlanePose whole = of(matrix);
        origin = whole.origin;
        if (whole.y != dvec2(0)) y = glm::normalize(whole.y);
        x = {y.y, -y.x};
        // The sign of Z tells a turn out of the plane, which physics leaves out, from a mirror.
        const double side = whole.area() * (matrix[2].z < 0 ? -1 : 1);
        scale = Vec2(std::copysign(glm::length(whole.x), side), glm::length(whole.y));
    }
    PlanePose scaled() const { return {origin, x * double{scale.x}, y * double{scale.y}}; }

    Vec2 scale{1, 1};
};

/// Draws lines of one pixel, over all else.
struct Pen {
    View2D& view;
    PaintId paint;
    Color color;
    Rect seen = view.bounds();

    void line(dvec2 from, dvec2 to) const {
        if (from == to || !seen.overlaps({glm::min(from, to), glm::max(from, to)})) return;
        const dvec2 half = glm::normalize(to - from) * (0.5 * std::max(view.pixel_size, 1.F) / view.pixels_per_unit);
        const dvec2 side(-half.y, half.x);
        view.list.add({.z = INT_MAX}, Quad{.corner = from - half - side,
                                           .across = to - from + 2.0 * half,
                                           .up = 2.0 * side,
                                           .color = color,
                                           .paint = paint});
    }

    void outline(const Convex2D& piece, const BodyPose& pose) const {
        const std::vector<dvec2>& corners = piece.corners;
        if (piece.radius == 0) {
            for (std::size_t i = 0; i < corners.size(); ++i)
                line(pose.to_world(corners[i]), pose.to_world(corners[(i + 1) % corners.size()]));
            return;
        }
        constexpr int steps = 16;
        dvec2 last = corners.front() + dvec2(piece.radius, 0);
        // A spoke shows how a wheel turns.
        if (corners.size() == 1) line(pose.to_world(corners.front()), pose.to_world(last));
        for (const double side : {1.0, -1.0})
            for (int i = 0; i <= steps; ++i) {
                const double angle = std::numbers::pi * i / steps;
                const dvec2 next = (side > 0 ? corners.back() : corners.front()) +
                                   side * piece.radius * dvec2(std::cos(angle), std::sin(angle));
                line(pose.to_world(std::exchange(last, next)), pose.to_world(next));
            }
    }

    void outline(const Tilemap& map, const TilemapCollider& collider, const BodyPose& pose) const {
        const auto [low, high] = pose.scaled().local_bounds(seen.min, seen.max);
        for (const MapLayer& layer : map.layers) {
            const TilemapCollider::Solidity solidity = collider.solidity_of(layer);
            const dvec2 offset = layer.offset, margin = 2.F * map.tile_size;
            const std::optional<CellArea> area =
                CellGrid(map).cells_around(low - offset - margin, high - offset + margin);
            if (solidity == TilemapCollider::Solidity::None || !area) continue;
            if (const dvec2 size = dvec2(area->last) - dvec2(area->first); size.x * size.y > most_cells) continue;
            std::vector<Convex2D> pieces;
            add_solid_pieces(map, layer, *area, pose.scale, solidity == TilemapCollider::Solidity::OneWay, pieces);
            for (const Convex2D& piece : pieces) outline(piece, pose);
        }
    }
};

void outline_2d(Query<Entity, const Collider2D> colliders, Query<Entity, const Tilemap, const TilemapCollider> maps,
                Query<Entity, const Joint2D> joints, Res<Debug> debug, Res<FramePacket> packet, Res<Palette> palette,
                Res<const Assets> assets, Res<const DrawnPoses> drawn, Poses poses) {
    if (!debug->enabled) return;
    const PaintId paint = palette->find({.unlit = true}, *assets, packet->flat).paint;
    View2D& view = packet->flat.views.back();
    const auto pose_of = [&](Entity entity) { return BodyPose(drawn->of(entity, poses)); };

    for (const auto [entity, map, collider] : maps) {
        Pen{view, paint, collider.debug_color}.outline(map, collider, pose_of(entity));
        ++debug->wireframes;
    }
    // Physics reports what is flawed or not finite, and leaves it out.
    for (const auto [entity, collider] : colliders) {
        const BodyPose pose = pose_of(entity);
        if (!finite(Vec2(pose.origin), pose.scale, collider.offset)) continue;
        const auto pieces = pieces_of(collider.shape, collider.offset, pose.scale);
        if (!pieces) continue;
        const Pen pen{view, paint, collider.debug_color};
        for (const Convex2D& piece : *pieces) pen.outline(piece, pose);
        ++debug->wireframes;
    }
    const Pen pen{view, paint, joint_color};
    for (const auto [entity, joint] : joints) {
        if (!poses.alive(joint.target_entity)) continue;
        const BodyPose own = pose_of(entity), target = pose_of(joint.target_entity);
        const auto [anchor, target_anchor] = anchors_of(joint.joint_type);
        const dvec2 way[] = {own.origin, own.to_world(anchor * own.scale),
                             target.to_world(target_anchor * target.scale), target.origin};
        for (int i = 0; i < 3; ++i) pen.line(way[i], way[i + 1]);
    }
}

} // namespace

void debug_collider_render_2d_system(App& app) {
    app.import(tilemaps).import(view_2d_core);
    show_on_load(app, app.system<outline_2d>("DebugColliderRender2D").phase(app.world().find_phase("OnDraw")));
}

} // namespace orrery
