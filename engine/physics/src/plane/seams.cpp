#include "plane/seams.hpp"

#include <algorithm>

namespace orrery::physics {

// A point is on the outline with that normal only if, from a little way out along it, nothing else is nearer.
bool Seams::is_covered(const Piece& piece, Point point, Point normal) const {
    const double out = sink_ / 8;
    const Point probe = point + normal * out;
    const Box around = Box{probe, probe}.widened(out);
    bool covered = false;
    figure_->find([&](const Box& box) { return !covered && around.meets(box, {0, 0}); },
                  [&](const Piece& other) {
                      // Of a one-way piece, only the top is there for all who come.
                      if (&other == &piece ||
                          (other.is_one_way() && std::abs(other.bounds.max.y - point.y) > 2 * sink_))
                          return;
                      covered = gap_between({{&probe, 1}}, other.convex(), out).distance < out * (1 - 1e-6);
                  });
    return covered;
}

// An edge may be covered in part, as a floor is by a wall. What counts is the middle of the stretch that the mover is
// over, and not the corner that the two make.
bool Seams::is_covered(const Piece& piece, std::size_t edge, const Convex& mover) const {
    const Convex shape = piece.convex();
    const Point normal = shape.normal(edge), along = left_of(normal), start = shape.at(edge);
    const double length = glm::dot(shape.at(edge + 1) - start, along);
    const auto end = [&](double way) {
        const double x = glm::dot(mover.at(mover.farthest(along * way)) - start, along) + mover.radius * way;
        return std::clamp(x, 0.0, length);
    };
    return is_covered(piece, start + along * ((end(-1) + end(1)) / 2) + normal * shape.radius, normal);
}

bool Seams::hides(const Convex& mover, const Piece& piece, const Gap& gap) const {
    if (figure_->is_convex()) return false;
    const Convex shape = piece.convex();
    for (std::size_t edge = 0; edge < shape.edges(); ++edge)
        if (glm::dot(shape.normal(edge), gap.normal) > 1 - 1e-9) return is_covered(piece, edge, mover);
    return is_covered(piece, gap.point, gap.normal);
}

Manifold Seams::contact(const Convex& mover, const Piece& piece, double reach) const {
    const Convex shape = piece.convex();
    const Gap gap = gap_between(mover, shape, reach);
    if (gap.distance > reach) return {};
    if (!hides(mover, piece, gap)) return manifold_of(mover, shape, gap);
    if (gap.distance >= 0) return {};

    // The shallowest way out through an open edge, and never one that leads through the piece to its far side.
    const Point middle = mover.middle();
    const bool is_sunk = gap_between({{&middle, 1}}, shape, 0).distance <= 0;
    Manifold best;
    double shallowest = -HUGE_VAL;
    for (std::size_t edge = 0; edge < shape.edges(); ++edge) {
        if (!is_sunk && glm::dot(middle - shape.at(edge), shape.normal(edge)) < 0) continue;
        const Manifold way = over_edge(mover, shape, edge);
        const double distance = std::min(way.gaps[0].distance, way.gaps[1].distance);
        if (way.count == 0 || distance <= shallowest || distance > reach || is_covered(piece, edge, mover)) continue;
        best = way;
        shallowest = distance;
    }
    return best;
}

} // namespace orrery::physics
