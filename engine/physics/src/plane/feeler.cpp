#include "plane/feeler.hpp"

#include "plane/seams.hpp"

namespace orrery::physics {
namespace {

Point top_at(const Convex& shape, const Gap& gap, Point up) {
    Point top = gap.normal;
    for (std::size_t i = 0; shape.radius == 0 && i < shape.edges(); ++i) {
        const bool ends_here =
            std::min(glm::distance(shape.at(i), gap.point), glm::distance(shape.at(i + 1), gap.point)) < 1e-5;
        if (ends_here && glm::dot(shape.normal(i), up) > glm::dot(top, up)) top = shape.normal(i);
    }
    return top;
}

} // namespace

Feeler::Feeler(const Simulation& simulation, Handle body, float skin, bool drops_through, std::vector<Handle>& nearby)
    : simulation_(&simulation),
      body_(body),
      nearby_(&nearby),
      x_axis_(simulation.place(body).x_axis),
      slack_(std::max(1e-4 * simulation.space().metre(), 2.5e-7 * glm::length(simulation.place(body).origin))),
      skin_(std::max<double>(skin, 4 * slack_)),
      drops_through_(drops_through) {
    if (!simulation.spec(body).shape.figure.shared) return;
    const Point down = Place{{}, x_axis_}.unturn({0, -1});
    lowest_ = HUGE_VAL;
    simulation.figure(body).each([&](const Piece& piece) {
        const Convex shape = piece.convex();
        lowest_ = std::min(lowest_, -glm::dot(shape.at(shape.farthest(down)), down) - shape.radius);
    });
}

/// Calls `visit(other, its place, own shape in that space, its piece)`.
template <class Visit>
void Feeler::each_near(Point position, Point motion, const Visit& visit) const {
    if (!simulation_->spec(body_).shape.figure.shared) return;
    const Figure& figure = simulation_->figure(body_);
    const Place own{position, x_axis_};
    simulation_->find_along(figure.bounds().at(own).widened(skin_), motion, *nearby_);
    for (const Handle other : *nearby_) {
        if (other == body_ || simulation_->spec(other).sensor || !simulation_->can_meet(body_, other)) continue;
        const Place place = simulation_->place(other);
        each_pair(figure, own.within(place), place.unturn(motion), skin_, simulation_->figure(other),
                  [&](const Piece& /*own*/, const Convex& placed, const Piece& theirs) {
                      if (!drops_through_ || !theirs.is_one_way()) visit(other, place, placed, theirs);
                  });
    }
}

std::optional<Obstacle> Feeler::first(Point position, Point motion, Handle carrier) const {
    std::optional<Obstacle> found;
    each_near(position, motion, [&](Handle other, const Place& place, const Convex& placed, const Piece& piece) {
        if (carrier != no_body && (other == carrier || simulation_->spec(other).traits.type == BodyType::Dynamic))
            return;
        const Convex shape = piece.convex();
        const Point way = place.unturn(motion);
        const double now = gap_between(placed, shape, skin_).distance;
        if ((piece.is_one_way() && now < -slack_) || !sweep(placed, way, shape, std::min(now, skin_) - slack_)) return;
        const std::optional<Impact> impact = sweep(placed, way, shape, skin_);
        if (!impact || (found && found->time <= impact->time)) return;
        const Gap& gap = impact->gap;
        if (piece.is_one_way() && gap.normal.y < min_one_way_normal) return;
        Convex arrived = placed;
        arrived.shift = way * impact->time;
        const Point point = middle_of_contact(arrived, shape, gap, slack_);
        found = Obstacle{other, impact->time, place.outer(point), place.turn(gap.normal),
                         place.turn(top_at(shape, gap, place.unturn({0, 1})))};
    });
    return found;
}

std::optional<Obstacle> Feeler::intruder(Point position, float dt) const {
    std::optional<Obstacle> found;
    each_near(position, {0, 0}, [&](Handle other, const Place& place, const Convex& placed, const Piece& piece) {
        if (simulation_->spec(other).traits.type == BodyType::Dynamic) return;
        const Seams seams(simulation_->figure(other), simulation_->space().slop());
        const Manifold contact = seams.contact(placed, piece, skin_ - 2 * slack_);
        for (const Gap& gap : std::span(contact.gaps).first(contact.count)) {
            const double depth = skin_ - gap.distance;
            if (depth <= (found ? found->time : 2 * slack_)) continue;
            const Point normal = place.turn(gap.normal), point = place.outer(gap.point);
            const Twist& twist = simulation_->twist(other);
            const Point velocity = Point(twist.linear) + left_of(point - place.origin) * double{twist.angular.z};
            // A one-way platform lifts only what was clear above it before it rose.
            const bool was_above = gap.distance + std::max(glm::dot(velocity, normal) * dt, 0.0) >= -slack_;
            if (piece.is_one_way() && (gap.normal.y < min_one_way_normal || !was_above)) continue;
            found = Obstacle{other, depth, point, normal, normal};
        }
    });
    return found;
}

} // namespace orrery::physics
