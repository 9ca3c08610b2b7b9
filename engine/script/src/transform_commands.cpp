#include "commands.hpp"

#include <orrery/components/transform.hpp>

#include <glm/gtc/quaternion.hpp>

namespace orrery::scripting {
namespace {

using Three = std::tuple<float, float, float>;

Three parts(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

void assign(Vec3& vector, float x, float y, std::optional<float> z) {
    vector = {x, y, z.value_or(vector.z)};
}

} // namespace

void add_transform_commands(ScriptApi& api) {
    api.command("Transform", "get_position", {"entity"}, "The x, y and z of the entity in its parent, or in the world.",
                [](World& world, Entity entity) { return parts(world.get<const Transform>(entity).position); });
    api.command("Transform", "set_position", {"entity", "x", "y", "z"}, "Moves the entity. With no z, that stays.",
                [](World& world, Entity entity, float x, float y, std::optional<float> z) {
                    assign(world.get<Transform>(entity).position, x, y, z);
                });
    api.command("Transform", "get_rotation", {"entity"}, "Radians counter-clockwise about Z, from -pi to pi.",
                [](World& world, Entity entity) {
                    const glm::dvec3 axis =
                        glm::dquat(world.get<const Transform>(entity).rotation) * glm::dvec3(1, 0, 0);
                    return std::atan2(axis.y, axis.x);
                });
    api.command("Transform", "set_rotation", {"entity", "radians"},
                "Turns the entity about Z. For other axes, set the transform's rotation_degrees.",
                [](World& world, Entity entity, double radians) {
                    world.get<Transform>(entity).rotation = Quat(static_cast<float>(std::cos(radians / 2)), 0, 0,
                                                                 static_cast<float>(std::sin(radians / 2)));
                });
    api.command("Transform", "get_scale", {"entity"}, "The scale in x, y and z.",
                [](World& world, Entity entity) { return parts(world.get<const Transform>(entity).scale); });
    api.command("Transform", "set_scale", {"entity", "x", "y", "z"}, "Scales the entity. With no z, that stays.",
                [](World& world, Entity entity, float x, float y, std::optional<float> z) {
                    assign(world.get<Transform>(entity).scale, x, y, z);
                });
}

} // namespace orrery::scripting
