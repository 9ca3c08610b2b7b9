#include <orrery/ecs/res.hpp>
#include <orrery/view.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

// What the game has set since the step is not blended, so a teleport is never drawn in between.
bool blends_position(const Transform& transform, const SteppedPose& stepped) {
    return transform.position == stepped.position && stepped.previous_position != stepped.position;
}

bool blends_rotation(const Transform& transform, const SteppedPose& stepped) {
    return transform.rotation == stepped.rotation && stepped.previous_rotation != stepped.rotation;
}

Transform between_steps(Transform transform, const SteppedPose& stepped, float blend) {
    if (blends_position(transform, stepped))
        transform.position = stepped.previous_position + (stepped.position - stepped.previous_position) * blend;
    if (blends_rotation(transform, stepped))
        transform.rotation = glm::slerp(stepped.previous_rotation, stepped.rotation, blend);
    return transform;
}

void blend_poses(Res<DrawnPoses> drawn, DrawnPoses::Stepped stepped, DrawnPoses::Unplaced unplaced, Poses poses,
                 Res<const Time> time, Res<const TimeSettings> settings) {
    drawn->update(*time, *settings, stepped, unplaced, poses);
}

} // namespace

float step_blend(const Time& time, const TimeSettings& settings) {
    // The frame as it would be if time ran, so that pausing does not shift the picture.
    const double scale = settings.scale > 0 ? settings.scale : 1;
    const double frame = time.unscaled_dt * scale;
    const double steps = std::round(frame / settings.fixed_step);
    const double whole = steps * settings.fixed_step;
    // A measured frame now and then comes within the clock's tolerance by chance, and must not jump ahead for it.
    const bool exact = steps >= 1 && time.unscaled_dt == static_cast<float>(whole / scale);
    const bool in_step = time.fixed_remainder == 0 && std::abs(frame - whole) <= 1e-6;
    if (exact || in_step) return 1;
    return static_cast<float>(std::clamp(time.fixed_remainder / settings.fixed_step, 0.0, 1.0));
}

Mat4 DrawnPoses::of(Entity entity, Poses poses) const {
    const auto known = [&](Entity child) -> const Mat4* {
        if (const std::uint32_t place = place_of(child); place != none) return &matrices_[place];
        const WorldTransform* const world = poses.try_get<const WorldTransform>(child);
        return world ? &world->matrix : nullptr;
    };
    // A root is read afresh, so that one which was moved late in the frame is drawn where it now is.
    if (!poses.parent(entity)) return local(entity, poses);
    if (const Mat4* const matrix = known(entity)) return *matrix;

    Mat4 below = local(entity, poses);
    for (Entity above = poses.parent(entity); above; above = poses.parent(above)) {
        if (const Mat4* const matrix = poses.parent(above) ? known(above) : nullptr) return *matrix * below;
        below = local(above, poses) * below;
    }
    return below;
}

void DrawnPoses::update(const Time& time, const TimeSettings& settings, Stepped stepped, Unplaced unplaced,
                        Poses poses) {
    clear();
    blend_ = step_blend(time, settings);
    note_bodies(time.fixed_steps, stepped);
    for (const Entity body : moving.bodies) {
        if (!poses.alive(body)) continue;
        const Transform* const transform = poses.try_get<const Transform>(body);
        const SteppedPose* const pose = poses.try_get<const SteppedPose>(body);
        if (transform && pose && (blends_position(*transform, *pose) || blends_rotation(*transform, *pose)))
            add_tree(body, poses);
    }
    // Children that HierarchyTransform has not seen, because it is off or they are newer.
    for (const Entity entity : unplaced) add_tree(entity, poses);

    matrices_.resize(entities_.size());
    for (const Entity entity : entities_)
        if (place_of(poses.parent(entity)) == none) work_out_tree(entity, poses);
}

void DrawnPoses::shift(Entity entity, Vec3 by, Poses poses) {
    if (!poses.alive(entity) || entity.in_pipeline()) return;
    shifts_.emplace_back(entity, by);
    add_tree(entity, poses);
    matrices_.resize(entities_.size());
    work_out_tree(entity, poses);
}

// Only what the latest step wrote is blended, or with physics switched off a body would rock between its last two
// poses. And once a step has been drawn in full it stays so, as a shorter frame would otherwise take bodies backwards.
void DrawnPoses::note_bodies(std::uint64_t step, Stepped stepped) {
    if (std::exchange(moving.step, step) != step || blend_ == 1) moving.bodies.clear();
    if (blend_ == 1 || stepped.empty()) return;
    const bool may_repeat = !moving.bodies.empty();
    for (const Entity body : stepped) moving.bodies.push_back(body);
    if (!may_repeat) return;
    std::ranges::sort(moving.bodies);
    moving.bodies.erase(std::ranges::unique(moving.bodies).begin(), moving.bodies.end());
}

// A tree that was added before is not entered again, so bodies on bodies take linear time in any order.
void DrawnPoses::add_tree(Entity top, Poses poses) {
    for (pending_.push_back(top); !pending_.empty();) {
        const Entity entity = pending_.back();
        pending_.pop_back();
        if (entity.in_pipeline() || place_of(entity) != none) continue;
        if (entity.index() >= places_.size()) places_.resize(entity.index() + std::size_t{1});
        places_[entity.index()] = static_cast<std::uint32_t>(entities_.size());
        entities_.push_back(entity);
        for (const Entity child : poses.children(entity)) pending_.push_back(child);
    }
}

void DrawnPoses::work_out_tree(Entity top, Poses poses) {
    const Entity above = poses.parent(top);
    matrices_[place_of(top)] = above ? of(above, poses) * local(top, poses) : local(top, poses);
    for (pending_.push_back(top); !pending_.empty();) {
        const Entity parent = pending_.back();
        pending_.pop_back();
        for (const Entity child : poses.children(parent)) {
            if (child.in_pipeline()) continue;
            matrices_[place_of(child)] = matrices_[place_of(parent)] * local(child, poses);
            pending_.push_back(child);
        }
    }
}

Mat4 DrawnPoses::local(Entity entity, Poses poses) const {
    const Transform* const transform = poses.try_get<const Transform>(entity);
    if (!transform) return Mat4(1);
    const bool may_blend = blend_ < 1 && place_of(entity) != none;
    const SteppedPose* const stepped = may_blend ? poses.try_get<const SteppedPose>(entity) : nullptr;
    Mat4 matrix = stepped ? between_steps(*transform, *stepped, blend_).matrix() : transform->matrix();
    for (const auto& [shifted, by] : shifts_)
        if (shifted == entity) matrix[3] += Vec4(by, 0);
    return matrix;
}

void drawn_pose_system(App& app) {
    app.import(view_core);
    show_on_load(app, app.system<blend_poses>("DrawnPose").phase(app.world().find_phase("OnView")));
}

} // namespace orrery
