#include "plane/queries_2d.hpp"

namespace orrery::physics {
namespace {

std::optional<Place> place_at(Vec2 position, float angle) {
    const bool is_near = std::abs(position.x) <= 4 * max_coordinate && std::abs(position.y) <= 4 * max_coordinate;
    if (!is_near || !std::isfinite(angle)) return std::nullopt;
    return Place{position, {std::cos(double{angle}), std::sin(double{angle})}};
}

std::vector<Handle> candidates(const Simulation& simulation, const Box& box, Point motion, const Filter2D& filter) {
    std::vector<Handle> bodies;
    simulation.find_along(box, motion, bodies);
    std::erase_if(bodies, [&](Handle body) {
        const BodySpec& spec = simulation.spec(body);
        return spec.entity == filter.ignore || (spec.sensor && !filter.hits_sensors) ||
               (filter.groups != Filter2D().groups && (spec.membership & filter.groups) == 0);
    });
    std::ranges::sort(bodies, {}, [&](Handle body) { return simulation.spec(body).entity; });
    return bodies;
}

/// The first hit within `length` of the start.
std::optional<Hit2D> cast_along(const Simulation& simulation, const Figure& figure, const Place& start, Point direction,
                                double length, const Filter2D& filter) {
    constexpr double tie = 1e-5;
    std::optional<Hit2D> best;
    double nearest = HUGE_VAL;
    for (const Handle body : candidates(simulation, figure.bounds().at(start), direction * length, filter)) {
        const Entity entity = simulation.spec(body).entity;
        const Place place = simulation.place(body);
        const double reach = std::min(length, nearest + tie);
        const Point motion = place.unturn(direction) * reach;
        const auto meet = [&](const Piece& /*own*/, const Convex& placed, const Piece& theirs) {
            const Gap at_start = gap_between(placed, theirs.convex(), 0);
            const bool is_inside = at_start.distance < 0;
            const auto impact = is_inside ? Impact{0, at_start} : sweep(placed, motion, theirs.convex());
            if (!impact) return;
            const double distance = impact->time * reach;
            const Point normal = is_inside ? -direction : place.turn(impact->gap.normal);
            // Where two pieces of one body meet, the side that faces the ray is the one on its outline.
            const bool is_squarer = best && best->entity == entity && distance < nearest + tie &&
                                    glm::dot(normal, direction) < glm::dot(Point(best->normal), direction);
            if (distance >= nearest - tie && !is_squarer) return;
            const Gap& gap = impact->gap;
            nearest = distance;
            best = Hit2D{entity, place.outer(gap.point + gap.normal * std::min(gap.distance, 0.0)), normal,
                         static_cast<float>(distance)};
        };
        each_pair(figure, start.within(place), motion, 0, simulation.figure(body), meet);
    }
    return best;
}

} // namespace

Figure::Shared figure_of(const Shape2D& shape) {
    return Figure::of(pieces_of(shape).value_or(std::vector<Convex2D>()), false);
}

std::optional<Hit2D> cast(const Simulation& simulation, const Figure& figure, float angle, const Ray2D& ray,
                          const Filter2D& filter) {
    const std::optional<Place> start = place_at(ray.origin, angle);
    const double size = glm::length(Point(ray.direction)), most = std::min(ray.max_distance, 16 * max_coordinate);
    if (!start || !std::isnormal(size) || !(ray.max_distance > 0)) return std::nullopt;
    // Most rays end early, and so need not look at all that lies behind.
    for (double length = 4 * simulation.space().metre();; length *= 8) {
        const auto hit =
            cast_along(simulation, figure, *start, Point(ray.direction) / size, std::min(length, most), filter);
        if (hit || length >= most) return hit;
    }
}

std::vector<Entity> overlap(const Simulation& simulation, const Figure& figure, float angle, Vec2 position,
                            const Filter2D& filter) {
    std::vector<Entity> found;
    const std::optional<Place> place = place_at(position, angle);
    if (!place) return found;
    for (const Handle body : candidates(simulation, figure.bounds().at(*place), {0, 0}, filter)) {
        bool touches = false;
        each_pair(figure, place->within(simulation.place(body)), {0, 0}, 0, simulation.figure(body),
                  [&](const Piece& /*own*/, const Convex& placed, const Piece& theirs) {
                      touches = touches || gap_between(placed, theirs.convex(), 0).distance <= 0;
                  });
        if (touches) found.push_back(simulation.spec(body).entity);
    }
    return found;
}

} // namespace orrery::physics
