#include "plane/walkers.hpp"

namespace orrery::physics {

void Walkers::before_step(Controllers controllers, const SyncContext& context) {
    const Simulation& simulation = machinery_->simulation;
    walkers_.clear();
    for (const auto [entity, controller] : controllers) {
        const Handle body = machinery_->sync.find(entity);
        if (body == no_body || !simulation.spec(body).walker) continue;
        const auto fault =
            find_out_of_range("character_controller", reflect::type_of<CharacterController2D>(), &controller);
        if (fault) machinery_->faults.report(entity, context.tree.name(entity), *fault, "it stands still meanwhile");
        const Handle ground =
            controller.ride_platforms && controller.grounded ? machinery_->sync.find(controller.ground) : no_body;
        walkers_.push_back(
            {body, fault ? nullptr : &controller, ground, ground == no_body ? Place() : simulation.place(ground)});
    }
    // From the bottom up, so that one who stands on another is carried.
    std::ranges::sort(walkers_, {},
                      [&](const Walker& one) { return std::pair(simulation.pose(one.body).position.y, one.body); });
}

// Each is given what an inelastic blow from a body of `push_mass` would give it. Only the ground is pushed where it is
// touched, which tips a seesaw: a crate that was would fall over.
void Walkers::push_what_it_met(const Walk& walk, const CharacterController2D& controller) {
    Simulation& simulation = machinery_->simulation;
    for (const Obstacle& met : walk.met()) {
        if (simulation.spec(met.body).traits.type != BodyType::Dynamic) continue;
        const bool is_ground = walk.ground() && walk.ground()->body == met.body;
        const Point own = is_ground ? Point(0) : Point(simulation.twist(met.body).linear);
        const double closing = glm::dot(own - Point(controller.velocity), met.normal), mass = simulation.mass(met.body);
        if (closing <= 0) continue;
        const Point impulse = -met.normal * (closing * mass * controller.push_mass / (mass + controller.push_mass));
        simulation.push(met.body, Vec3(impulse, 0), Vec3(0),
                        is_ground ? std::optional(Vec3(met.point, 0)) : std::nullopt);
    }
}

void Walkers::after_step(const SyncContext& context, const std::function<CharacterController2D&(Entity)>& write) {
    const Simulation& simulation = machinery_->simulation;
    for (const Walker& walker : walkers_) {
        const Vec3 start = simulation.pose(walker.body).position;
        if (!walker.controller) {
            machinery_->sync.put(walker.body, start, context);
            continue;
        }
        const CharacterController2D& controller = *walker.controller;
        const Feeler feeler(simulation, walker.body, controller.skin, controller.drop_through, nearby_);
        Walk walk(feeler, controller, start);
        if (walker.ground != no_body) {
            const Place &before = walker.ground_before, now = simulation.place(walker.ground);
            const Point feet(start.x, feeler.feet(start));
            if (now.origin != before.origin || now.x_axis != before.x_axis)
                walk.follow(now.outer(before.inner(feet)) - feet, walker.ground);
        }
        walk.make_room(context.dt);
        walk.go(context.dt);
        if (controller.push_mass > 0) push_what_it_met(walk, controller);
        const Vec2 end = glm::clamp(walk.position(), double{-max_coordinate}, double{max_coordinate});
        machinery_->sync.put(walker.body, {end, start.z}, context);

        const std::optional<Obstacle>& ground = walk.ground();
        const auto found = std::tuple(ground.has_value(), walk.wall(), walk.ceiling(),
                                      ground ? simulation.spec(ground->body).entity : Entity(),
                                      ground ? Vec2(ground->top) + 0.F : Vec2(0, 1), (end - Vec2(start)) / context.dt);
        const auto reports = [](auto& of) {
            return std::tie(of.grounded, of.wall, of.ceiling, of.ground, of.ground_normal, of.moved);
        };
        if (found != reports(controller)) reports(write(simulation.spec(walker.body).entity)) = found;
    }
}

} // namespace orrery::physics
