#pragma once

#include "body_sync.hpp"
#include "plane/map_figure.hpp"

#include <orrery/components/character_controller.hpp>
#include <orrery/components/rigid_body_2d.hpp>

namespace orrery::physics {

using Components2D =
    SubWorld<RigidBody2D, const Collider2D, const Tilemap, const TilemapCollider, CharacterController2D>;
using MapFigures = std::map<Entity, MapFigure>;

/// `traits`, with all that the body says. Friction and restitution are the collider's.
inline Traits traits_of(const RigidBody2D& body, const Traits& traits) {
    return {.type = body.body_type,
            .mass = body.mass,
            .friction = traits.friction,
            .restitution = traits.restitution,
            .linear_damping = body.linear_damping,
            .angular_damping = body.angular_damping,
            .gravity_factor = body.gravity_scale,
            .is_swept = body.ccd,
            .can_sleep = body.can_sleep,
            .can_turn = !body.fixed_rotation || body.body_type != BodyType::Dynamic};
}

inline Twist twist_of(const RigidBody2D& body) {
    return {{body.velocity, 0}, {0, 0, body.angular_velocity}};
}

/// What `rigid_body`, `collider`, `tilemap_collider` and `character_controller` ask for.
class Source2D final : public BodySource {
public:
    Source2D(Components2D components, MapFigures& maps, FaultLog& faults)
        : components_(components), maps_(&maps), faults_(&faults) {}

    bool wants_body(Entity entity) const override;
    BodyType type_of(Entity entity) const override;
    std::expected<Description, Fault> describe(Entity entity, Vec3 scale, bool carried) const override;
    Fault shape_fault(std::string reason) const override;
    void write_twist(Entity entity, const Twist& twist) const override;

private:
    using Shaped = std::expected<Figure::Shared, Fault>;

    // Each also gives the body its surface and its groups.
    Shaped map_figure(Vec2 scale, BodySpec& spec) const;
    Shaped collider_figure(Vec2 scale, BodySpec& spec) const;
    void warn(Entity entity, std::string field, std::string reason, std::string_view outcome) const;

    Components2D components_;
    MapFigures* maps_;
    FaultLog* faults_;
};

} // namespace orrery::physics
