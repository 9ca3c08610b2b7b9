#include "plane/figure.hpp"

#include <orrery/ecs/error.hpp>
#include <orrery/reflect/hash.hpp>

#include <algorithm>
#include <bit>
#include <numbers>

namespace orrery::physics {
namespace {

constexpr std::size_t most_in_a_node = 6;
constexpr int most_levels = 64;

/// The sums from which a centre and a moment of inertia follow.
struct Moments {
    double weight = 0;
    Point first{0, 0};
    double second = 0;

    void add(double more, Point centre, double gyration) {
        weight += more;
        first += centre * more;
        second += (gyration + glm::dot(centre, centre)) * more;
    }
};

void add_area(Moments& sum, const Convex& shape) {
    for (std::size_t i = 2; i < shape.size(); ++i) {
        const Point a = shape.at(i - 1) - shape.at(0), b = shape.at(i) - shape.at(0);
        sum.add(glm::dot(left_of(a), b) / 2, shape.at(0) + (a + b) / 3.0,
                (glm::dot(a, a) + glm::dot(b, b) - glm::dot(a, b)) / 18);
    }
    // Only points and lines have a radius: a disc, or two halves of one and the bar between them.
    const double r = shape.radius, length = glm::distance(shape.at(0), shape.at(1)), half = length / 2;
    sum.add(2 * r * length, shape.middle(), (4 * r * r + length * length) / 12);
    sum.add(std::numbers::pi * r * r, shape.middle(), r * r / 2 + half * half + 8 * half * r / (3 * std::numbers::pi));
}

double thickness_of(const Convex& shape) {
    double least = shape.size() < 3 ? 0 : HUGE_VAL;
    const Point middle = shape.middle();
    for (std::size_t i = 0; least > 0 && i < shape.size(); ++i)
        least = std::min(least, glm::dot(shape.at(i) - middle, shape.normal(i)));
    return least + shape.radius;
}

std::uint32_t id_of(const Convex2D& shape, bool one_way) {
    reflect::Hasher hasher;
    for (const Point corner : shape.corners)
        for (const double along : {corner.x, corner.y}) hasher.add(std::bit_cast<std::uint64_t>(along));
    return static_cast<std::uint32_t>(hasher.value() << 1) | (one_way ? 1 : 0);
}

} // namespace

Piece::Piece(Convex2D from, bool is_one_way)
    : shape(std::move(from)), bounds(convex().bounds()), id(id_of(shape, is_one_way)) {}

Figure::Shared Figure::of(std::vector<Piece> pieces) {
    if (pieces.empty()) return nullptr;
    Figure figure;
    for (const Piece& piece : pieces) {
        figure.bounds_.include(piece.bounds);
        figure.has_one_way_ = figure.has_one_way_ || piece.is_one_way();
    }
    if (pieces.size() <= most_in_a_node) {
        figure.pieces_ = std::move(pieces);
    } else {
        const Point size = figure.bounds_.max - figure.bounds_.min;
        std::ranges::stable_sort(pieces, {}, [&](const Piece& one) { return one.bounds.middle()[size.y > size.x]; });
        const std::move_iterator first(pieces.begin()), last(pieces.end()), middle = first + std::ssize(pieces) / 2;
        figure.parts_ = {of(std::vector(first, middle)), of(std::vector(middle, last))};
    }
    return std::make_shared<const Figure>(std::move(figure));
}

Figure::Shared Figure::of(std::vector<Convex2D> shapes, bool is_one_way) {
    std::vector<Piece> pieces;
    pieces.reserve(shapes.size());
    for (Convex2D& shape : shapes) pieces.emplace_back(std::move(shape), is_one_way);
    return of(std::move(pieces));
}

Figure::Shared Figure::join(std::span<const Shared> parts) {
    if (parts.size() <= 1) return parts.empty() ? nullptr : parts[0];
    Figure figure;
    const std::size_t share = (parts.size() + most_in_a_node - 1) / most_in_a_node;
    for (; !parts.empty(); parts = parts.subspan(std::min(share, parts.size())))
        figure.add_part(join(parts.first(std::min(share, parts.size()))));
    return std::make_shared<const Figure>(std::move(figure));
}

Spread Figure::spread() const {
    Moments area, wire;
    double thickness = HUGE_VAL;
    each([&](const Piece& piece) {
        // Sums about the middle lose no digits to a far offset.
        const Convex shape{piece.shape.corners, piece.shape.radius, -bounds_.middle()};
        const double length = glm::distance(shape.at(0), shape.at(1));
        add_area(area, shape);
        wire.add(length, shape.middle(), length * length / 12);
        thickness = std::min(thickness, thickness_of(shape));
    });
    const Moments& sum = area.weight > 0 ? area : wire;
    if (!(sum.weight > 0)) return {.centre = bounds_.middle()};
    const Point centre = sum.first / sum.weight;
    return {area.weight, centre + bounds_.middle(), sum.second / sum.weight - glm::dot(centre, centre), thickness};
}

bool Figure::are_equal(const Shared& a, const Shared& b) {
    return a == b || (a && b && a->pieces_ == b->pieces_ && std::ranges::equal(a->parts_, b->parts_, are_equal));
}

void Figure::list_nodes(std::vector<Node>& nodes) const {
    nodes.push_back({.parts = static_cast<std::uint32_t>(parts_.size())});
    for (const Piece& piece : pieces_) nodes.back().pieces.push_back({piece.shape, piece.is_one_way()});
    for (const Shared& part : parts_) part->list_nodes(nodes);
}

Figure::Shared Figure::from_nodes(std::span<Node>& nodes, int depth) {
    if (nodes.empty() || depth > most_levels || nodes[0].pieces.empty() == (nodes[0].parts == 0))
        throw Error("a collider's pieces are not in a tree");
    Node& node = nodes[0];
    nodes = nodes.subspan(1);
    Figure figure;
    const auto is_near = [](Point point) { return glm::length(point) < 1e15; };
    for (auto& [shape, is_one_way] : node.pieces) {
        if (shape.corners.empty() || !std::ranges::all_of(shape.corners, is_near) || shape.radius < 0 ||
            !is_near({shape.radius, 0}))
            throw Error("a piece of a collider has no shape");
        figure.bounds_.include(figure.pieces_.emplace_back(std::move(shape), is_one_way).bounds);
        figure.has_one_way_ = figure.has_one_way_ || is_one_way;
    }
    for (std::uint32_t i = 0; i < node.parts; ++i) figure.add_part(from_nodes(nodes, depth + 1));
    return std::make_shared<const Figure>(std::move(figure));
}

void Figure::add_part(Shared part) {
    bounds_.include(part->bounds_);
    has_one_way_ = has_one_way_ || part->has_one_way_;
    parts_.push_back(std::move(part));
}

} // namespace orrery::physics
