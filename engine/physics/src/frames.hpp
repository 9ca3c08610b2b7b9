#pragma once

#include "body_spec.hpp"
#include "faults.hpp"

#include <orrery/components/stepped_pose.hpp>
#include <orrery/components/transform.hpp>
#include <orrery/ecs/sub_world.hpp>

#include <expected>
#include <functional>

namespace orrery::physics {

using Tree = SubWorld<Transform, SteppedPose>;

/// What an entity's children stand in.
struct Frame {
    Mat4 matrix{1};
    /// The nearest body that is not static, from the entity upwards.
    Entity carrier;
    BodyType carrier_type = BodyType::Static;
    std::uint32_t depth = 0;

    bool operator==(const Frame&) const = default;
};

/// Frames as they are right now; a WorldTransform is as of the last PreStore. Each is worked out once.
class Frames {
public:
    /// A null entity gives the world's own.
    Frame of(Entity entity, const Tree& tree, const std::function<BodyType(Entity)>& type_of);
    /// Once anything has moved.
    void forget();

private:
    const Frame* find(Entity entity) const;

    std::vector<std::pair<Entity, Frame>> known_;
    std::vector<std::uint32_t> places_; // by entity slot, in `known_` if that has the entity there
    std::vector<Entity> below_;
};

struct Placement {
    Pose pose;
    Vec3 scale{1, 1, 1};
};

/// Where an entity is in the world, unless no body can be there.
std::expected<Placement, Fault> place(const Transform& local, const Frame& frame);
/// The reverse, for the rotation.
Quat local_rotation(const Mat4& parent, Quat rotation);

/// The axis of the shortest turn, as long as its angle.
Vec3 turn_between(Quat from, Quat to);
/// Whether something that got there in so little time was put there, and did not travel.
bool is_jump(const Pose& from, const Pose& to, float seconds, float metre);

} // namespace orrery::physics
