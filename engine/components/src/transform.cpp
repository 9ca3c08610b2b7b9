#include <orrery/components/transform.hpp>
#include <orrery/reflect/decoder.hpp>

#include <glm/gtc/quaternion.hpp>

namespace orrery {
namespace {

// A dump shows the rotation both ways, so both may be given. Two different rotations would leave one ignored.
void load_transform(Transform& transform, const reflect::Value& value, reflect::Decoder& decoder) {
    const std::size_t problems = decoder.problems.size();
    decoder.read_fields(reflect::type_of<Transform>(), &transform, value);
    const reflect::Value& given = value["rotation_degrees"];
    if (given.is_null() || value["rotation"].is_null() || decoder.failed(problems)) return;

    Vec3 degrees(0);
    decoder.read(degrees, given);
    const Quat a = transform.rotation, b = rotation_from_degrees(degrees);
    if (glm::min(glm::length(a - b), glm::length(a + b)) > 1e-3F)
        decoder.error(given, "rotation and rotation_degrees disagree; give only one");
}

} // namespace

Mat4 Transform::matrix() const {
    const glm::mat3 turn = glm::mat3_cast(rotation);
    return {Vec4(turn[0] * scale.x, 0), Vec4(turn[1] * scale.y, 0), Vec4(turn[2] * scale.z, 0), Vec4(position, 1)};
}

void Transform::describe(reflect::Describe<Transform>& type) {
    type.category("Core").doc("The entity's place in its parent, or in the world if it has none. +Y is up.");
    type.field(&Transform::position).doc("With two numbers, z is 0.");
    type.field(&Transform::rotation).doc("Radians counter-clockwise about Z, or a quaternion x, y, z, w.");
    type.field(&Transform::scale).doc("With two numbers, z is 1.");
    type.computed(
            "rotation_degrees", [](const Transform& self) { return rotation_to_degrees(self.rotation); },
            [](Transform& self, Vec3 degrees) { self.rotation = rotation_from_degrees(degrees); })
        .doc("The rotation as angles about the parent's fixed axes: X, then Y, then Z.");
    type.load([](auto&... arguments) { load_transform(arguments...); });
}

void WorldTransform::describe(reflect::Describe<WorldTransform>& type) {
    type.category("Core").derived().doc("A child's place in the world. A root has none.");
    type.field(&WorldTransform::matrix).reported().doc("Column by column.");
    type.computed("position", [](const WorldTransform& self) { return self.position(); })
        .doc("The matrix's last column.");
}

} // namespace orrery
