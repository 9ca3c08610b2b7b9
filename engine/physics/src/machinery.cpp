#include "machinery.hpp"

namespace orrery::physics {
namespace {

template <class Request>
void apply(Machinery& machinery, const Tree& tree, std::string_view key, const Request& request, float seconds) {
    const Handle body = machinery.sync.find(request.entity);
    if (body == no_body) return;
    const std::pair<const char*, Vec3> fields[] = {
        {"linear", request.linear}, {"angular", request.angular}, {"point", request.point.value_or(Vec3(0))}};
    for (const auto& [field, value] : fields)
        if (!is_finite(value))
            return machinery.faults.report(request.entity, tree.name(request.entity),
                                           {std::format("{}.{}", key, field), show(value) + " is not finite"},
                                           "it is ignored");
    machinery.simulation.push(body, request.linear * seconds, request.angular * seconds, request.point);
}

} // namespace

bool Machinery::is_awake(Entity entity) const {
    const Handle body = sync.find(entity);
    return body != no_body && simulation.is_awake(body);
}

void Machinery::note_frame_moves(const Tree& tree, const BodySource& source, const Time& time,
                                 const TimeSettings& pace) {
    const double steps = (time.fixed_remainder + time.dt) / pace.fixed_step;
    sync.note_frame_moves(tree, source, static_cast<float>(std::min(steps, pace.max_fixed_steps + 1.0)));
}

void Machinery::push(Events<Impulse> impulses, Events<Force> forces, const TimeSettings& pace, const Tree& tree) {
    for (const Impulse& impulse : impulses) apply(*this, tree, "impulse", impulse, 1);
    for (const Force& force : forces) apply(*this, tree, "force", force, static_cast<float>(pace.fixed_step));
}

void Machinery::step(const SyncContext& context, unsigned threads, std::string_view settings_key,
                     std::string_view body_key) {
    if (!simulation.step(context.dt, context.workers, threads))
        faults.report({}, {}, {std::string(settings_key), "there are too many contacts to hold"}, "some are left out");
    for (const Handle body : simulation.lost()) {
        const Entity entity = simulation.spec(body).entity;
        faults.report(entity, context.tree.name(entity),
                      {std::string(body_key), "its mass or size is too unlike those of what it touches"},
                      "it is stopped where it was");
    }
}

void Machinery::publish(Publish<BodyContactEnded> ended, Publish<BodyContactBegan> began) const {
    for (const BodyContactEnded& event : simulation.touches().ended()) ended(event);
    for (const BodyContactBegan& event : simulation.touches().began()) began(event);
}

void physics_core(App& app) {
    app.component<SteppedPose>("stepped_pose", Visibility::Internal);
    app.event<BodyContactBegan>("body_contact_began");
    app.event<BodyContactEnded>("body_contact_ended");
    app.event<Impulse>("impulse");
    app.event<Force>("force");
    app.world().phase("BeforeSteps", OnUpdate);
    app.world().phase("PhysicsStep", FixedUpdate);
}

} // namespace orrery::physics
