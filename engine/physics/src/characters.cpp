#include "characters.hpp"

#include <glm/geometric.hpp>

namespace orrery::physics {
namespace {

/// Ground this near counts as touched, as it does for the solver.
constexpr float touch_distance = 0.02F;
/// How far the steepest ground falls away for each metre across.
constexpr float steepest_drop = 1.2F;
/// Smaller gaps and overlaps are left alone, so that a character at rest stays quite still.
constexpr float tolerance = 0.002F;
constexpr float most_lift = 0.25F;

Vec3 across(Vec3 v) {
    return {v.x, 0, v.z};
}

bool is_overhead(const SweepHit& hit) {
    return hit.normal.y < -0.05F;
}

} // namespace

void Characters::save(Saved& saved) const {
    saved.footings = footings_;
}

void Characters::restore(const Saved& saved) {
    footings_ = saved.footings;
}

Characters::Footing& Characters::footing_of(Handle body) {
    if (body >= footings_.size()) footings_.resize(body + 1);
    const Entity entity = simulation_->spec(body).entity;
    if (footings_[body].entity != entity) footings_[body] = {.entity = entity};
    return footings_[body];
}

Vec3 Characters::velocity_at(Handle body, Vec3 point, float dt) const {
    const Twist& twist = simulation_->twist(body);
    // Following a dynamic body's spin would feed it, and throw the character off whatever can roll.
    if (simulation_->spec(body).traits.type != BodyType::Kinematic) return twist.linear;
    // Along the chord: the tangent would spiral outwards.
    const Vec3 tangent = glm::cross(twist.angular, point - simulation_->pose(body).position);
    return twist.linear + tangent + glm::cross(twist.angular, tangent) * (dt / 2);
}

// Left to the solver, a slope too steep to stand on would be climbed by pushing into it.
Vec3 Characters::stop_at_walls(Handle body, Vec3 velocity, float dt) {
    const float speed = glm::length(across(velocity));
    if (speed < 1e-3F) return velocity;
    const Vec3 direction = across(velocity) / speed;
    simulation_->sweep(body, direction, speed * dt, hits_);
    for (const SweepHit& hit : hits_) {
        const Vec3 obstacle = velocity_at(hit.body, simulation_->pose(body).position, dt);
        if (!hit.on_face || hit.normal.y < min_ground_normal)
            footing_of(body).most_rise = std::max({velocity.y, obstacle.y, 0.0F});
        const bool steep = hit.on_face && std::abs(hit.normal.y) < min_ground_normal;
        // On the ground it cannot duck, so whatever comes down to its head is a wall too.
        const bool too_low = footing_of(body).held && is_overhead(hit) && glm::length(across(hit.normal)) > 0.01F;
        if (!(steep || too_low) || simulation_->spec(hit.body).traits.type == BodyType::Dynamic) continue;
        const Vec3 away = glm::normalize(across(hit.normal));
        const float gap = std::max(hit.distance, 0.0F) * -glm::dot(direction, away);
        const float closing = glm::dot(obstacle - velocity, away);
        velocity += away * std::max(closing - gap / dt, 0.0F);
    }
    return velocity;
}

/// How far it can rise, up to `wanted`. What lies loose on its head goes up with it.
float Characters::headroom(Handle body, float wanted) {
    simulation_->sweep(body, {0, 1, 0}, wanted, hits_);
    for (const SweepHit& hit : hits_)
        if (is_overhead(hit) && simulation_->spec(hit.body).traits.type != BodyType::Dynamic)
            return std::max(hit.distance, 0.0F);
    return wanted;
}

// Takes away as much of the way uphill as would lift its head into a ceiling.
Vec3 Characters::stop_under_ceiling(Handle body, Vec3 velocity, float dt) {
    const Footing& footing = footing_of(body);
    const Vec3 slope = footing.slope_normal, downhill = across(slope);
    const float climb = -glm::dot(velocity - footing.ground_velocity, downhill) / slope.y * dt;
    if (climb < 1e-5F) return velocity;
    return velocity + downhill * ((climb - headroom(body, climb)) / dt * slope.y / glm::dot(downhill, downhill));
}

/// Steep faces that hold it up between them are ground, or it could never jump out.
void Characters::find_notch(Handle body) {
    Vec3 sum(0);
    Handle last = no_body;
    for (const SweepHit& hit : hits_) {
        if (hit.normal.y < 0.05F || hit.distance > touch_distance) continue;
        sum += hit.normal;
        last = hit.body;
    }
    if (last == no_body || glm::normalize(sum).y < min_ground_normal) return;
    const Vec3 carried = simulation_->twist(last).linear;
    if (std::abs(simulation_->twist(body).linear.y - carried.y) > 0.1F) return;

    Footing& footing = footing_of(body);
    footing.ground = simulation_->spec(last).entity;
    footing.ground_velocity = carried;
    footing.landing = true; // so that the solver, and no slope, decides how it moves
}

void Characters::before_step(Movables movables, float dt) {
    for (const auto [entity, movable] : movables) {
        const Handle body = sync_->find(entity);
        if (body == no_body || !simulation_->spec(body).character) continue;
        Footing& footing = footing_of(body);
        const Handle ground = sync_->find(footing.ground);
        const Vec3 position = simulation_->pose(body).position;
        const Vec3 gravity = simulation_->gravity() * simulation_->spec(body).traits.gravity_factor;
        Vec3 velocity = simulation_->twist(body).linear;
        const bool launched = velocity.y > footing.rise + 0.01F;
        footing.held = ground != no_body && !launched && position == footing.position && gravity.y <= 0;
        if (!simulation_->is_awake(body) && (ground == no_body || simulation_->twist(ground) == Twist())) continue;

        const bool follows = footing.held && !footing.landing;
        bool rides = false;
        if (follows) {
            const Vec3 carried = velocity_at(ground, position, dt);
            const Vec3 own = across(velocity - std::exchange(footing.ground_velocity, carried));
            rides = simulation_->spec(ground).traits.type == BodyType::Kinematic && glm::length(own) < 0.05F;
            velocity = Vec3(0, velocity.y, 0) + across(carried) + (rides && !movable->walking ? Vec3(0) : own);
        }
        // Friction would drag a rider back onto a turning platform's tangent.
        simulation_->set_walking(body, movable->walking || rides);
        velocity = stop_at_walls(body, velocity, dt);
        if (follows) {
            velocity = stop_under_ceiling(body, velocity, dt);
            const Vec3 slope = footing.slope_normal, normal = footing.contact_normal;
            velocity.y =
                footing.ground_velocity.y - glm::dot(across(velocity - footing.ground_velocity), slope) / slope.y;
            // Only the part of gravity that presses it to the ground is left, so it does not slide down.
            const Vec3 weight(0, gravity.y, 0);
            velocity -= (weight - normal * glm::dot(weight, normal)) * dt;
            // Damping is to slow its own motion only.
            const float kept = std::max(1 - simulation_->spec(body).traits.linear_damping * dt, 0.5F);
            velocity += footing.ground_velocity * (1 / kept - 1);
        }
        simulation_->set_twist(body, {velocity});
    }
}

void Characters::find_ground(Handle body, float dt) {
    Footing& footing = footing_of(body);
    Vec3 velocity = simulation_->twist(body).linear;
    if (const float most = std::exchange(footing.most_rise, max_speed); velocity.y > most) {
        velocity.y = most;
        simulation_->set_twist(body, {velocity});
    }
    const bool held = std::exchange(footing.held, false);
    const float drop = steepest_drop * glm::length(across(velocity - footing.ground_velocity)) * dt;
    simulation_->sweep(body, {0, -1, 0}, held ? 2 * touch_distance + drop : touch_distance, hits_);
    const auto hit = std::ranges::find_if(hits_, [](const SweepHit& h) { return h.normal.y >= min_ground_normal; });
    const Entity before = std::exchange(footing.ground, Entity());
    if (hit == hits_.end()) return find_notch(body);
    const Vec3 carried = velocity_at(hit->body, simulation_->pose(body).position, dt);
    if (!held && glm::dot(velocity - carried, hit->normal) > 0.1F) return; // on its way up

    const BodySpec& ground = simulation_->spec(hit->body);
    footing.ground = ground.entity;
    footing.contact_normal = hit->normal;
    // Round an edge the normal swings, and following it would fling the character down.
    footing.slope_normal = hit->on_face ? hit->normal : Vec3(0, 1, 0);
    footing.landing = !held;
    if (footing.landing || ground.entity != before || ground.traits.type == BodyType::Dynamic)
        footing.ground_velocity = carried;

    float shift = hit->distance < 0 ? std::min(-hit->distance / hit->normal.y, most_lift) : held ? -hit->distance : 0;
    for (const SweepHit& nearer : std::span(hits_.begin(), hit))
        if (nearer.normal.y > 0.05F) shift = std::max(shift, -std::max(nearer.distance, 0.0F));
    if (shift > tolerance) shift = headroom(body, shift);
    if (dt > 0 && std::abs(shift) > tolerance) simulation_->nudge(body, {0, shift, 0});
}

void Characters::after_step(Movables movables, float dt) {
    for (const auto [entity, movable] : movables) {
        const Handle body = sync_->find(entity);
        if (body == no_body || !simulation_->spec(body).character) {
            if (movable->grounded) movable.write().grounded = false;
            continue;
        }
        Footing& footing = footing_of(body);
        if (simulation_->is_awake(body)) find_ground(body, dt);
        footing.position = simulation_->pose(body).position;
        footing.rise = simulation_->twist(body).linear.y;
        const bool grounded = static_cast<bool>(footing.ground);
        if (movable->grounded != grounded) movable.write().grounded = grounded;
        if (movable->ground_velocity != footing.ground_velocity)
            movable.write().ground_velocity = footing.ground_velocity;
    }
}

} // namespace orrery::physics
