#include "source_3d.hpp"

#include <orrery/reflect/text.hpp>

#include <glm/common.hpp>

namespace orrery::physics {
namespace {

using ShapeKind = ShapeSpec::Kind;

bool is_size(Vec3 metres) {
    return std::min({metres.x, metres.y, metres.z}) >= min_size && std::max({metres.x, metres.y, metres.z}) <= max_size;
}

/// Blames the collider's field unless that would do by itself.
std::optional<Fault> check_size(std::string_view field, Vec3 size, Vec3 scale, bool one_number) {
    if (is_size(size * glm::abs(scale))) return std::nullopt;
    const std::string shown = one_number ? std::format("{}", size.x) : show(size);
    const std::string rule = std::format("a collider's sizes must be from {:g} to {:g} m", min_size, max_size);
    if (!is_size(size))
        return Fault{std::format("collider_3d.{}", field), std::format("{} is no size: {}", shown, rule)};
    return Fault{"transform.scale", std::format("{} in the world, times collider_3d.{} of {}, is no size: {}",
                                                show(scale), field, shown, rule)};
}

bool alike(float a, float b) {
    return std::abs(a - b) <= 1e-3F * a;
}

// The solver's round shapes take only some scales. For any other, a hull stands in.
std::expected<ShapeSpec, Fault> round_shape(const Collider3D& collider, Vec3 scale) {
    const float radius = collider.radius, half_height = collider.shape == Shape3D::Sphere ? 0 : collider.half_height;
    if (auto fault = check_size("radius", Vec3(radius), scale, true)) return std::unexpected(*fault);
    const Vec3 s = glm::abs(scale);
    const float reach = collider.shape == Shape3D::Cylinder ? half_height : half_height + radius;
    if (auto fault = check_size("half_height", Vec3(reach), Vec3(s.y), true)) return std::unexpected(*fault);

    const Vec3 extents = Vec3(radius, reach, radius) * s;
    if (collider.shape == Shape3D::Cylinder)
        return alike(s.x, s.z) ? ShapeSpec{ShapeKind::Cylinder, {extents.x, extents.y, 0}}
                               : ShapeSpec{ShapeKind::OvalPrism, {1, 1, 0}, extents};
    if (alike(s.x, s.z) && alike(extents.x, extents.y)) return ShapeSpec{ShapeKind::Sphere, {extents.x, 0, 0}};
    // A capsule that is only made taller or thinner keeps round ends, as a character needs them.
    if (alike(s.x, s.z) && half_height > 0 && extents.y > extents.x)
        return ShapeSpec{ShapeKind::Capsule, {extents.x, extents.y - extents.x, 0}};
    const float straight = std::min(half_height / radius, 100.0F);
    return ShapeSpec{ShapeKind::Ellipsoid, {1, straight, 0}, extents / Vec3(1, 1 + straight, 1)};
}

std::expected<ShapeSpec, Fault> plain_shape(const Collider3D& collider, Vec3 scale) {
    if (collider.shape == Shape3D::Plane) return ShapeSpec{ShapeKind::Plane, {0, scale.y < 0 ? -1 : 1, 0}};
    if (collider.shape != Shape3D::Box) return round_shape(collider, scale);
    if (auto fault = check_size("half_extents", collider.half_extents, scale, false)) return std::unexpected(*fault);
    return ShapeSpec{ShapeKind::Box, collider.half_extents * glm::abs(scale)};
}

} // namespace

bool Source3D::wants_body(Entity entity) const {
    return components_.has<RigidBody3D>(entity) || components_.has<Collider3D>(entity);
}

BodyType Source3D::type_of(Entity entity) const {
    const RigidBody3D* const body = components_.try_get<const RigidBody3D>(entity);
    return body ? body->body_type : BodyType::Static;
}

Fault Source3D::shape_fault(std::string reason) const {
    return {"collider_3d.shape", std::move(reason)};
}

std::expected<ShapeSpec, Fault> Source3D::model_shape(Entity entity, Vec3 scale, bool dynamic) const {
    const Mesh3D* const mesh = components_.try_get<const Mesh3D>(entity);
    if (!mesh) return std::unexpected(shape_fault("a mesh collider needs a mesh_3d on the same entity"));
    ShapeSpec shape{.kind = dynamic ? ShapeKind::ModelHull : ShapeKind::ModelSurface,
                    .scale = scale,
                    .model_source = mesh->source,
                    .model_shape = mesh->source.empty() ? mesh->shape : Shape3D::Box};
    shape.model = find_model(shape, *assets_);
    const Model* const model = shape.model.get();
    if (!model)
        return std::unexpected(Fault{
            "mesh_3d.source", reflect::quote(mesh->source) + " gives no model for the collider", log::Level::Warning});

    // A surface may be flat, so only its longest side needs some size.
    const Vec3 half = (model->bounds.max - model->bounds.min) / 2.0F * glm::abs(scale);
    const Vec3 reach = glm::max(glm::abs(model->bounds.min), glm::abs(model->bounds.max)) * glm::abs(scale);
    const float longest = std::max({half.x, half.y, half.z}), farthest = std::max({reach.x, reach.y, reach.z});
    const Vec3 stretch = glm::abs(scale);
    const bool squashed =
        std::min({stretch.x, stretch.y, stretch.z}) <= 1e-6F * std::max({stretch.x, stretch.y, stretch.z});
    if (squashed || !is_size({longest, farthest, longest}))
        return std::unexpected(Fault{scale == Vec3(1) ? "mesh_3d.source" : "transform.scale",
                                     std::format("the model's collider, at a scale of {} in the world, has no size "
                                                 "from {:g} to {:g} m",
                                                 show(scale), min_size, max_size)});
    return shape;
}

std::expected<BodySource::Description, Fault> Source3D::describe(Entity entity, Vec3 scale, bool carried) const {
    Description wanted{.spec = {.entity = entity}};
    Traits& traits = wanted.spec.traits;
    if (const RigidBody3D* const body = components_.try_get<const RigidBody3D>(entity)) {
        if (auto fault = find_out_of_range("rigid_body_3d", reflect::type_of<RigidBody3D>(), body))
            return std::unexpected(*fault);
        traits = traits_of(*body);
        wanted.twist = twist_of(*body);
    } else {
        // With no restitution of its own, what hits it decides the bounce.
        traits = {.type = carried ? BodyType::Kinematic : BodyType::Static, .friction = RigidBody3D().friction};
    }

    if (const Collider3D* const collider = components_.try_get<const Collider3D>(entity)) {
        if (auto fault = find_out_of_range("collider_3d", reflect::type_of<Collider3D>(), collider))
            return std::unexpected(*fault);
        if (collider->shape == Shape3D::Plane && traits.type == BodyType::Dynamic) {
            wanted.held_still = {"rigid_body_3d.body_type", "a plane cannot be dynamic", log::Level::Warning};
            traits.type = BodyType::Static;
        }
        auto shape = collider->shape == Shape3D::Mesh ? model_shape(entity, scale, traits.type == BodyType::Dynamic)
                                                      : plain_shape(*collider, scale);
        if (!shape) return std::unexpected(std::move(shape).error());
        wanted.spec.shape = std::move(*shape);
        wanted.spec.sensor = collider->is_sensor;
    }
    wanted.spec.character = traits.type == BodyType::Dynamic && components_.has<Movable>(entity);
    return wanted;
}

void Source3D::write_twist(Entity entity, const Twist& twist) const {
    RigidBody3D& body = components_.get<RigidBody3D>(entity);
    body.velocity = twist.linear;
    body.angular_velocity = twist.angular;
}

} // namespace orrery::physics
