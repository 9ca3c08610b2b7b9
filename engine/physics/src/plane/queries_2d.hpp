#pragma once

#include "simulation.hpp"

#include <orrery/physics/queries_2d.hpp>

namespace orrery::physics {

/// Null if the shape is flawed.
Figure::Shared figure_of(const Shape2D& shape);

/// These two take any numbers. See Physics2D.
std::optional<Hit2D> cast(const Simulation& simulation, const Figure& figure, float angle, const Ray2D& ray,
                          const Filter2D& filter);
std::vector<Entity> overlap(const Simulation& simulation, const Figure& figure, float angle, Vec2 position,
                            const Filter2D& filter);

} // namespace orrery::physics
