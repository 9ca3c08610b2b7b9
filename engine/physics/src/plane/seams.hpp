#pragma once

#include "plane/figure.hpp"

namespace orrery::physics {

/// Makes a figure of many pieces feel like one shape.
///
/// A body rests a little inside the floor, so as it slides it meets the side of the floor's next piece. That side is
/// no part of the figure's outline, and nor is a corner between two pieces that are flush. Contacts with those are
/// dropped, or moved to an edge that is in the open.
class Seams {
public:
    /// `sink` is how deep bodies may rest.
    Seams(const Figure& figure, double sink) : figure_(&figure), sink_(sink) {}

    /// Whether the gap between `mover` and a piece of the figure leads into another piece.
    bool hides(const Convex& mover, const Piece& piece, const Gap& gap) const;
    /// What holds `mover` off the piece. It may have gaps beyond `reach`, and is empty if it would have only those.
    Manifold contact(const Convex& mover, const Piece& piece, double reach) const;

private:
    bool is_covered(const Piece& piece, Point point, Point normal) const;
    bool is_covered(const Piece& piece, std::size_t edge, const Convex& mover) const;

    const Figure* figure_;
    double sink_;
};

} // namespace orrery::physics
