#pragma once

#include <orrery/tiles/tile_cells.hpp>

#include <optional>

namespace orrery {

struct Tilemap;

enum class MapOrientation : std::uint8_t { Orthogonal, Isometric, Staggered, Hexagonal, Oblique };
enum class StaggerAxis : std::uint8_t { X, Y };
enum class StaggerIndex : std::uint8_t { Odd, Even };

/// Where a map's cells lie in its entity's own space, with +Y up. Doubles keep cells far from the origin exact.
class CellGrid {
public:
    explicit CellGrid(const Tilemap& map);

    /// Where the bottom left of the cell's tile stands.
    glm::dvec2 corner(Cell cell) const {
        const glm::dvec2 plain = origin_ + per_column_ * double(cell.x) + per_row_ * double(cell.y);
        return is_shifted(cell) ? plain + shift_ : plain;
    }
    glm::dvec2 centre(Cell cell) const { return corner(cell) + to_centre_; }
    /// Whether it is in a row or a column that a staggered or hexagonal grid shifts by half a cell.
    bool is_shifted(Cell cell) const { return (cell[axis_] & 1) == shifted_parity_; }

    /// Whether cells lie in straight rows and columns, so that a block of them has four corners.
    bool is_straight() const { return shifted_parity_ < 0; }
    /// The corners of one cell, or on a straight grid of a block of them.
    std::vector<glm::dvec2> outline(CellArea area) const;

    /// None if the point or the grid is not finite, or the point is beyond the last cell.
    std::optional<Cell> cell_at(glm::dvec2 point) const;
    /// Includes each cell whose `corner` is in the rectangle. None if the grid has no area.
    std::optional<CellArea> cells_around(glm::dvec2 min, glm::dvec2 max) const;

private:
    glm::dvec2 in_cells(glm::dvec2 offset) const;
    glm::dvec2 in_staggered_cells(glm::dvec2 point) const;

    glm::dvec2 origin_{0};
    glm::dvec2 per_column_{0};
    glm::dvec2 per_row_{0};
    glm::dvec2 shift_{0};
    glm::dvec2 to_centre_{0};
    int axis_ = 1;
    int shifted_parity_ = -1;
    /// How far a hexagon's tip reaches into the row before.
    double tip_ = 0;
};

} // namespace orrery
