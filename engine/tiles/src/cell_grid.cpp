#include <orrery/components/plane_pose.hpp>
#include <orrery/tiles/tilemap.hpp>

#include <glm/common.hpp>

#include <cmath>

namespace orrery {
namespace {

using glm::dvec2;

// Tiled lays staggered grids out on whole pixels, and its maps' objects are placed to match.
double half(double length) {
    return length >= 4 && length == std::floor(length) ? std::floor(length / 2) : length / 2;
}

} // namespace

CellGrid::CellGrid(const Tilemap& map) {
    dvec2 size = map.tile_size;
    if (map.orientation == MapOrientation::Isometric) {
        per_column_ = {size.x / 2, -size.y / 2};
        per_row_ = -size / 2.0;
        origin_ = {-size.x / 2, -size.y};
        to_centre_ = size / 2.0;
    } else if (map.orientation == MapOrientation::Staggered || map.orientation == MapOrientation::Hexagonal) {
        axis_ = map.stagger_axis == StaggerAxis::X ? 0 : 1;
        shifted_parity_ = map.stagger_index == StaggerIndex::Odd ? 1 : 0;
        const int other = 1 - axis_;
        const double side = map.orientation == MapOrientation::Hexagonal ? map.hex_side : 0;
        tip_ = half(size[axis_] - side);
        size[axis_] = 2 * tip_ + side;
        size[other] = 2 * half(size[other]);
        dvec2 pitch = size;
        pitch[axis_] -= tip_;
        per_column_ = {pitch.x, 0};
        per_row_ = {0, -pitch.y};
        shift_ = (axis_ == 0 ? per_row_ : per_column_) / 2.0;
        origin_ = {0, -size.y};
        to_centre_ = size / 2.0;
    } else {
        const dvec2 skew = map.orientation == MapOrientation::Oblique ? map.skew : Vec2(0);
        per_column_ = {size.x, skew.y};
        per_row_ = {skew.x, -size.y};
        origin_ = per_row_;
        to_centre_ = (per_column_ - per_row_) / 2.0;
    }
}

std::vector<dvec2> CellGrid::outline(CellArea area) const {
    if (is_straight()) {
        const dvec2 first = area.first, end = dvec2(area.last) + 1.0;
        const auto at = [&](double column, double row) { return per_column_ * column + per_row_ * row; };
        return {at(first.x, end.y), at(end.x, end.y), at(end.x, first.y), at(first.x, first.y)};
    }
    dvec2 along(0), across(0);
    along[axis_] = 1;
    across[1 - axis_] = to_centre_[1 - axis_];
    const dvec2 middle = centre(area.first), tip = along * to_centre_[axis_], side = tip - along * tip_;
    return {middle + tip, middle + side + across, middle - side + across,
            middle - tip, middle - side - across, middle + side - across};
}

dvec2 CellGrid::in_cells(dvec2 offset) const {
    return PlanePose<double>{.x = per_column_, .y = per_row_}.unturn(offset);
}

// As rows would be cut by straight lines, but for the corners beside each tip, which belong to the row before.
dvec2 CellGrid::in_staggered_cells(dvec2 point) const {
    const int other = 1 - axis_;
    const dvec2 plain = in_cells(point);
    const auto along = [&](double row) {
        return plain[other] - (std::abs(std::fmod(row, 2)) == shifted_parity_ ? 0.5 : 0);
    };
    double row = std::floor(plain[axis_]);
    const double depth = (plain[axis_] - row) * (axis_ == 0 ? per_column_.x : -per_row_.y);
    if (depth < tip_ * std::abs(2 * glm::fract(along(row)) - 1)) --row;
    return axis_ == 0 ? dvec2(row, along(row)) : dvec2(along(row), row);
}

std::optional<Cell> CellGrid::cell_at(dvec2 point) const {
    const dvec2 cell = glm::floor(shifted_parity_ < 0 ? in_cells(point) : in_staggered_cells(point));
    const auto fits = [](double at) { return at >= INT_MIN && at <= INT_MAX; };
    return fits(cell.x) && fits(cell.y) ? std::optional(Cell(cell)) : std::nullopt;
}

std::optional<CellArea> CellGrid::cells_around(dvec2 min, dvec2 max) const {
    dvec2 first(HUGE_VAL), last(-HUGE_VAL);
    for (const dvec2 point : {min, max, dvec2(min.x, max.y), dvec2(max.x, min.y)}) {
        const dvec2 cell = in_cells(point - origin_);
        if (!std::isfinite(cell.x + cell.y)) return {};
        first = glm::min(first, cell);
        last = glm::max(last, cell);
    }
    // Rounding outwards also covers the shift, which is half a cell forwards.
    const auto whole = [](dvec2 cell) { return Cell(glm::clamp(cell, double{INT_MIN}, double{INT_MAX})); };
    return CellArea{whole(glm::floor(first)), whole(glm::ceil(last))};
}

} // namespace orrery
