#include "frames.hpp"

#include <glm/gtc/quaternion.hpp>

namespace orrery::physics {
namespace {

// In metres and radians a second.
constexpr float jump_speed = 60;
constexpr float jump_spin = 50;

/// The rotation with these axes' X and XZ plane. A mirror among them is taken to be in X.
glm::dmat3 rotation_of(const glm::dmat3& axes) {
    const glm::dvec3 x = glm::normalize(glm::determinant(axes) < 0 ? -axes[0] : axes[0]);
    const glm::dvec3 y = glm::normalize(glm::cross(axes[2], x));
    return {x, y, glm::cross(x, y)};
}

glm::dmat3 axes_of(Quat rotation) {
    return glm::mat3_cast(glm::normalize(glm::dquat(rotation)));
}

/// A body cannot be sheared, so under a skewing parent it keeps its X axis, its XZ plane and its volume.
Placement place_in(const Mat4& parent, const Transform& local) {
    const glm::dmat3 axes = glm::dmat3(parent) * axes_of(local.rotation), turn = rotation_of(axes);
    const Vec3 stretch(glm::dot(turn[0], axes[0]), glm::dot(turn[1], axes[1]), glm::dot(turn[2], axes[2]));
    return {{parent * Vec4(local.position, 1), Quat(glm::quat_cast(turn))}, stretch * local.scale};
}

} // namespace

const Frame* Frames::find(Entity entity) const {
    if (entity.index() >= places_.size()) return nullptr;
    const std::uint32_t place = places_[entity.index()];
    return place < known_.size() && known_[place].first == entity ? &known_[place].second : nullptr;
}

Frame Frames::of(Entity entity, const Tree& tree, const std::function<BodyType(Entity)>& type_of) {
    for (; entity && !entity.in_pipeline() && !find(entity); entity = tree.parent(entity)) below_.push_back(entity);
    Frame frame = find(entity) ? *find(entity) : Frame();
    for (; !below_.empty(); below_.pop_back()) {
        entity = below_.back();
        if (const Transform* transform = tree.try_get<const Transform>(entity)) frame.matrix *= transform->matrix();
        if (const BodyType type = type_of(entity); type != BodyType::Static) {
            frame.carrier = entity;
            frame.carrier_type = type;
        }
        ++frame.depth;
        if (entity.index() >= places_.size()) places_.resize(entity.index() + 1);
        places_[entity.index()] = static_cast<std::uint32_t>(known_.size());
        known_.emplace_back(entity, frame);
    }
    return frame;
}

void Frames::forget() {
    known_.clear();
}

std::expected<Placement, Fault> place(const Transform& local, const Frame& frame) {
    const auto refuse = [](std::string_view field, std::string reason) {
        return std::unexpected(Fault{"transform." + std::string(field), std::move(reason)});
    };
    const Quat turn = local.rotation;
    const float length = glm::length(turn);
    if (!is_finite(local.position)) return refuse("position", show(local.position) + " is not finite");
    if (!is_finite(local.scale)) return refuse("scale", show(local.scale) + " is not finite");
    if (!std::isnormal(length))
        return refuse("rotation", std::format("[{}, {}, {}, {}] is no rotation", turn.x, turn.y, turn.z, turn.w));

    const Placement placed =
        frame.depth == 0 ? Placement{{local.position, turn / length}, local.scale} : place_in(frame.matrix, local);
    const Vec3 position = placed.pose.position;
    if (!is_finite(position)) return refuse("position", "its parents put it at " + show(position));
    if (!is_finite(placed.scale) || (frame.depth != 0 && glm::determinant(glm::dmat3(frame.matrix)) == 0))
        return refuse("scale", "that of a parent is 0, or not finite");
    if (glm::any(glm::greaterThan(glm::abs(position), Vec3(max_coordinate))))
        return refuse("position", std::format("{} in the world is more than {} out", show(position), max_coordinate));
    return placed;
}

Vec3 turn_between(Quat from, Quat to) {
    const Quat turn = to * glm::conjugate(from);
    const Vec3 axis = Vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -1.0F : 1.0F);
    const float sine = glm::length(axis);
    return sine > 0 ? axis * (2 * std::atan2(sine, std::abs(turn.w)) / sine) : Vec3(0);
}

bool is_jump(const Pose& from, const Pose& to, float seconds, float metre) {
    return glm::distance(from.position, to.position) > jump_speed * metre * seconds ||
           glm::length(turn_between(from.rotation, to.rotation)) > jump_spin * seconds;
}

Quat local_rotation(const Mat4& parent, Quat rotation) {
    return Quat(glm::quat_cast(rotation_of(glm::inverse(glm::dmat3(parent)) * axes_of(rotation))));
}

} // namespace orrery::physics
