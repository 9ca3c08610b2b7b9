#pragma once

#include "plane/geometry.hpp"

#include <orrery/components/shape_2d.hpp>

#include <memory>

namespace orrery::physics {

/// A convex part of a Figure.
struct Piece {
    Piece(Convex2D from, bool is_one_way);

    Convex convex() const { return {shape.corners, shape.radius}; }
    bool is_line() const { return shape.corners.size() == 2 && shape.radius == 0; }
    bool operator==(const Piece& other) const { return id == other.id && shape == other.shape; }

    /// It stops only what comes from +Y.
    static bool is_one_way(std::uint32_t id) { return (id & 1) != 0; }
    bool is_one_way() const { return is_one_way(id); }

    Convex2D shape;
    Box bounds;
    /// A hash, so that a contact with it is known again after the figure has been changed elsewhere.
    std::uint32_t id;
};

/// How a figure's stuff is spread. One that has no area counts as a wire.
struct Spread {
    double area = 0;
    Point centre{0, 0};
    /// The moment of inertia about the centre, for each kilogram.
    double gyration = 0;
    /// The radius of a circle that fits in each of its pieces.
    double thickness = 0;
};

/// A 2D body's shape: convex pieces in a tree of boxes. It never changes, so figures share their parts.
class Figure {
public:
    using Shared = std::shared_ptr<const Figure>;

    /// Null if there are none.
    static Shared of(std::vector<Piece> pieces);
    static Shared of(std::vector<Convex2D> shapes, bool is_one_way);
    /// Neighbours in the list should be neighbours in space.
    static Shared join(std::span<const Shared> parts);

    const Box& bounds() const { return bounds_; }
    bool is_convex() const { return pieces_.size() == 1; }
    bool has_one_way() const { return has_one_way_; }
    /// Takes a pass over all the pieces.
    Spread spread() const;

    /// Calls `visit(piece)` for those whose bounds `wanted(box)` accepts, in a fixed order.
    template <class Wanted, class Visit>
    void find(const Wanted& wanted, const Visit& visit) const {
        if (!wanted(bounds_)) return;
        for (const Piece& piece : pieces_)
            if (is_convex() || wanted(piece.bounds)) visit(piece);
        for (const Shared& part : parts_) part->find(wanted, visit);
    }
    template <class Visit>
    void each(const Visit& visit) const {
        find([](const Box&) { return true; }, visit);
    }

    /// Quick for figures that share their parts.
    static bool are_equal(const Shared& a, const Shared& b);

    /// The tree as plain data, each node before its parts.
    struct Node {
        struct Leaf {
            Convex2D shape;
            bool is_one_way = false;
        };
        std::vector<Leaf> pieces;
        std::uint32_t parts = 0;
    };
    void list_nodes(std::vector<Node>& nodes) const;
    /// The reverse, which takes its nodes off the front. Throws Error if they are no such tree.
    static Shared from_nodes(std::span<Node>& nodes, int depth = 0);

private:
    void add_part(Shared part);

    std::vector<Piece> pieces_;
    std::vector<Shared> parts_;
    Box bounds_;
    bool has_one_way_ = false;
};

/// Calls `visit(own, placed, theirs)` for each pair of pieces that may come within `reach` during a move of `a`. The
/// place, the move and `placed`, which is the shape of `own`, are in the space of `b`.
template <class Visit>
void each_pair(const Figure& a, const Place& place, Point motion, double reach, const Figure& b, const Visit& visit) {
    const auto is_near = [&](const Box& box) { return box.at(place).widened(reach).meets(b.bounds(), motion); };
    a.find(is_near, [&](const Piece& own) {
        std::array<Point, 8> few; // NOLINT(*-member-init)
        const std::size_t count = own.shape.corners.size();
        std::vector<Point> many(count > few.size() ? count : 0);
        const std::span<Point> corners = many.empty() ? std::span(few).first(count) : many;
        for (std::size_t i = 0; i < count; ++i) corners[i] = place.outer(own.shape.corners[i]);
        const Convex placed{corners, own.shape.radius};
        const Box box = placed.bounds().widened(reach);
        b.find([&](const Box& other) { return box.meets(other, motion); },
               [&](const Piece& theirs) { visit(own, placed, theirs); });
    });
}

} // namespace orrery::physics
