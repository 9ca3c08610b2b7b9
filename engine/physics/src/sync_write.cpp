// From bodies to components. Only what differs is written, so that only that counts as changed.
#include "body_sync.hpp"

#include <glm/matrix.hpp>

#include <atomic>

namespace orrery::physics {

void BodySync::write_pose(Link& link, const Pose& local, bool at_rest, const Tree& tree) {
    const Pose before{link.local.position, link.local.rotation};
    // No later step writes a body that has fallen asleep, so it must not be left between two poses.
    link.previous = at_rest ? local : before;
    link.local.position = local.position;
    link.local.rotation = local.rotation;
    if (local != before) {
        Transform* const transform = tree.try_get<Transform>(link.entity);
        if (transform) *transform = link.local;
        link.lacks_components = !transform;
    }
    if (SteppedPose* const stepped = tree.try_get<SteppedPose>(link.entity))
        *stepped = {link.previous.position, link.previous.rotation, local.position, local.rotation};
    else
        link.lacks_components = true;
}

void BodySync::add_lacking(Link& link, const SyncContext& context) {
    if (!std::exchange(link.lacks_components, false)) return;
    context.commands.add(link.entity, link.local);
    context.commands.add(link.entity, SteppedPose{link.previous.position, link.previous.rotation, link.local.position,
                                                  link.local.rotation});
}

void BodySync::write_twist(Handle body, const SyncContext& context) {
    Link& link = links_[body];
    if (link.twist != simulation_->twist(body))
        context.source.write_twist(link.entity, link.twist = simulation_->twist(body));
}

void BodySync::write_child(Handle body, const SyncContext& context) {
    Link& link = links_[body];
    Anchoring& anchoring = anchorings_[body];
    const Mat4 basis = frame_of(link.parent, context).matrix;
    const Pose& pose = simulation_->pose(body);
    const bool same_basis = basis == anchoring.basis;
    Pose local{link.local.position, link.local.rotation};
    write_twist(body, context);
    if (same_basis && pose == anchoring.pose && local == link.previous) return;

    const glm::dmat3 inverse = glm::inverse(glm::dmat3(basis));
    const glm::dvec3 position = inverse * (glm::dvec3(pose.position) - glm::dvec3(basis[3]));
    const glm::dvec3 shift = inverse * (glm::dvec3(pose.position) - glm::dvec3(anchoring.pose.position));

    // The way there and back rounds, so a number that has no reason to change is kept.
    for (int axis = 0; axis < 3; ++axis)
        if (!same_basis || shift[axis] != 0) local.position[axis] = static_cast<float>(position[axis]);
    if (!same_basis || pose.rotation != anchoring.pose.rotation) local.rotation = local_rotation(basis, pose.rotation);
    anchoring.basis = basis;
    anchoring.pose = pose;
    write_pose(link, local, same_basis && !simulation_->is_awake(body), context.tree);
    add_lacking(link, context);
}

void BodySync::put(Handle body, Vec3 position, const SyncContext& context) {
    if (const Pose now = simulation_->pose(body); position != now.position)
        simulation_->teleport(body, {position, now.rotation});
    Link& link = links_[body];
    if (link.parent) {
        frames_.forget();
        return write_child(body, context);
    }
    write_pose(link, {position, link.local.rotation}, false, context.tree);
    add_lacking(link, context);
}

void BodySync::write(const SyncContext& context) {
    const std::span<const Handle> simulated = simulation_->simulated();
    std::atomic<bool> more = false;
    context.workers.parallel_for(simulated.size(), 512, [&](std::size_t begin, std::size_t end) {
        bool left = false;
        for (const Handle body : simulated.subspan(begin, end - begin)) {
            Link& link = links_[body];
            if (link.traits.type != BodyType::Dynamic) continue;
            if (!link.parent) {
                write_pose(link, simulation_->pose(body), simulation_->fell_asleep(body), context.tree);
                write_twist(body, context);
            }
            left = left || link.parent || link.lacks_components;
        }
        if (left) more = true;
    });

    frames_.forget();
    children_.clear();
    const auto list = [&](Handle body) { children_.emplace_back(frame_of(links_[body].parent, context).depth, body); };
    carried_.each(list); // asleep too: it stays where it is in the world as its parent moves
    for (const Handle body : more ? simulated : std::span<const Handle>()) {
        Link& link = links_[body];
        add_lacking(link, context);
        if (link.parent && link.traits.type == BodyType::Dynamic && !carried_.contains(body)) list(body);
    }
    // Parents first, so that a frame is worked out only once all that it depends on is written.
    std::ranges::sort(children_);
    frames_.forget();
    for (const auto& [depth, body] : children_) write_child(body, context);
}

} // namespace orrery::physics
