// The solver moves a kinematic body by a velocity, so that it carries and pushes. These find that velocity.
#include "body_sync.hpp"

#include <glm/gtc/quaternion.hpp>

namespace orrery::physics {

void BodySync::note_frame_moves(const Tree& tree, const BodySource& source, float steps) {
    steps_to_frame_end_ = std::max(steps, 1.0F);
    frames_.forget();
    restless_.each([&](Handle body) {
        const Link& link = links_[body];
        const Transform* const local = tree.try_get<const Transform>(link.entity);
        const Frame frame = frame_of(link.parent, tree, source);
        anchorings_[body].moved_by_frame =
            (local && (local->position != link.local.position || local->rotation != link.local.rotation)) ||
            (frame.matrix != anchorings_[body].basis && frame.carrier_type != BodyType::Dynamic);
        restless_.set(body, anchorings_[body].moved_by_frame || steered_.contains(body));
    });
}

void BodySync::aim(Handle body, const Pose& pose, const SyncContext& context) {
    Anchoring& way = anchorings_[body];
    way.steps_left = std::exchange(way.moved_by_frame, false) ? steps_to_frame_end_ : 1;
    if (is_jump(way.pose, pose, way.steps_left * context.dt, simulation_->space().metre())) {
        simulation_->teleport(body, pose);
        way.steps_left = 0;
    }
    way.pose = pose;
    steered_.insert(body);
    restless_.insert(body);
}

bool BodySync::drive_kinematic(const SyncContext& context) {
    bool has_children = false;
    driven_.each([&](Handle body) {
        Link& link = links_[body];
        Pose local{link.local.position + link.twist.linear * context.dt, link.local.rotation};
        if (const float spin = glm::length(link.twist.angular); spin > 0)
            local.rotation =
                glm::normalize(glm::angleAxis(spin * context.dt, link.twist.angular / spin) * local.rotation);
        write_pose(link, local, false, context.tree);
        add_lacking(link, context);
        if (link.twist == Twist()) return driven_.erase(body); // its SteppedPose has now come to rest too
        has_children = has_children || !context.tree.children(link.entity).empty();
    });

    frames_.forget();
    driven_.each([&](Handle body) {
        const Link& link = links_[body];
        const Frame frame = frame_of(link.parent, context);
        const std::expected<Placement, Fault> placed = place(link.local, frame);
        if (!placed) return mark(link.entity);
        Anchoring& way = anchorings_[body];
        way.basis = frame.matrix;
        way.pose = placed->pose;
        way.steps_left = 1;
        steered_.insert(body);
    });
    return has_children || !marked_.empty();
}

void BodySync::steer_kinematic(float dt) {
    steered_.each([&](Handle body) {
        Anchoring& way = anchorings_[body];
        if (way.steps_left < 1e-4F) {
            simulation_->set_twist(body, {});
            return steered_.erase(body);
        }
        const Pose& now = simulation_->pose(body);
        const float seconds = dt * std::max(way.steps_left--, 1.0F);
        Twist twist{(way.pose.position - now.position) / seconds,
                    turn_between(now.rotation, way.pose.rotation) / seconds};
        if (glm::length(simulation_->space().inward(twist.linear)) > max_speed) {
            simulation_->teleport(body, way.pose);
            twist = {};
        }
        simulation_->set_twist(body, twist);
    });
}

} // namespace orrery::physics
