#pragma once

#include "body_sync.hpp"

#include <orrery/assets.hpp>
#include <orrery/components/collider_3d.hpp>
#include <orrery/components/mesh_3d.hpp>
#include <orrery/components/movable.hpp>
#include <orrery/components/rigid_body_3d.hpp>

namespace orrery::physics {

using Components3D = SubWorld<RigidBody3D, const Collider3D, const Mesh3D, const Movable>;

inline Traits traits_of(const RigidBody3D& body) {
    return {body.body_type,       body.mass,          body.friction, body.restitution, body.linear_damping,
            body.angular_damping, body.gravity_factor};
}

inline Twist twist_of(const RigidBody3D& body) {
    return {body.velocity, body.angular_velocity};
}

/// The one that the shape names, or null.
inline std::shared_ptr<const Model> find_model(const ShapeSpec& shape, const Assets& assets) {
    return shape.model_source.empty() ? assets.shape(shape.model_shape) : assets.model(shape.model_source);
}

/// What `rigid_body_3d` and `collider_3d` ask for.
class Source3D final : public BodySource {
public:
    Source3D(Components3D components, const Assets& assets) : components_(components), assets_(&assets) {}

    bool wants_body(Entity entity) const override;
    BodyType type_of(Entity entity) const override;
    std::expected<Description, Fault> describe(Entity entity, Vec3 scale, bool carried) const override;
    Fault shape_fault(std::string reason) const override;
    void write_twist(Entity entity, const Twist& twist) const override;

private:
    std::expected<ShapeSpec, Fault> model_shape(Entity entity, Vec3 scale, bool dynamic) const;

    Components3D components_;
    const Assets* assets_;
};

} // namespace orrery::physics
