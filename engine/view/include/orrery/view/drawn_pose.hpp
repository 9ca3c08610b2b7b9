#pragma once

#include <orrery/components/stepped_pose.hpp>
#include <orrery/components/transform.hpp>
#include <orrery/ecs/query.hpp>
#include <orrery/ecs/sub_world.hpp>
#include <orrery/ecs/time.hpp>

#include <span>
#include <vector>

namespace orrery {

/// How far this frame is drawn from the step before the latest, at 0, to the latest, at 1.
/// A frame that is a whole number of steps long shows the latest. Others run one step behind, so that motion is even.
float step_blend(const Time& time, const TimeSettings& settings);

/// What a system takes as a parameter, to ask DrawnPoses.
using Poses = SubWorld<const Transform, const WorldTransform, const SteppedPose>;

/// A resource: where entities are drawn in this frame. That differs from where they are only for a body between two
/// physics steps, and for its descendants. It is not simulation state, so let nothing but the picture depend on it.
class DrawnPoses {
public:
    /// The entity's world matrix as drawn; the identity if it has no place. Before DrawnPose has run, nothing is
    /// blended. Constant time, but for a child that was made since then, whose ancestors it walks.
    Mat4 of(Entity entity, Poses poses) const;
    /// Those whose drawn pose may differ from their WorldTransform or, for a root, their Transform.
    std::span<const Entity> blended() const { return entities_; }
    bool is_blended(Entity entity) const { return place_of(entity) != none; }

    using Stepped = Query<Entity, Changed<SteppedPose>>;
    using Unplaced = Query<Entity, With<Parent>, Without<WorldTransform>>;
    /// What DrawnPose does. Linear in the bodies that move, and in what they carry.
    void update(const Time& time, const TimeSettings& settings, Stepped stepped, Unplaced unplaced, Poses poses);
    /// Until the next update, draws the entity as if its Transform were moved by so much. Linear in its descendants.
    void shift(Entity entity, Vec3 by, Poses poses);
    /// Until the next update, nothing is blended.
    void clear() {
        entities_.clear();
        shifts_.clear();
    }

    /// All that one frame leaves for the next. Snapshots hold it.
    struct Moving {
        std::uint64_t step = 0;
        /// Those that the step wrote, until they have been drawn where it left them.
        std::vector<Entity> bodies;
    } moving;

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    std::uint32_t place_of(Entity entity) const {
        if (entity.index() >= places_.size()) return none;
        const std::uint32_t place = places_[entity.index()];
        return place < entities_.size() && entities_[place] == entity ? place : none;
    }
    void note_bodies(std::uint64_t step, Stepped stepped);
    void add_tree(Entity top, Poses poses);
    void work_out_tree(Entity top, Poses poses);
    Mat4 local(Entity entity, Poses poses) const;

    float blend_ = 1;
    std::vector<Entity> entities_;
    std::vector<Mat4> matrices_;        // beside entities_
    std::vector<std::uint32_t> places_; // by slot; one counts only if entities_ agrees
    std::vector<Entity> pending_;
    std::vector<std::pair<Entity, Vec3>> shifts_;
};

} // namespace orrery
