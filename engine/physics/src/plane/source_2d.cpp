#include "plane/source_2d.hpp"

#include <orrery/reflect/text.hpp>

namespace orrery::physics {
namespace {

template <class Collider>
void take_surface(const Collider& collider, BodySpec& spec) {
    spec.traits.friction = collider.friction;
    spec.traits.restitution = collider.restitution;
    spec.membership = collider.collision_membership;
    spec.filter = collider.collision_filter;
}

} // namespace

bool Source2D::wants_body(Entity entity) const {
    return components_.has<RigidBody2D>(entity) || components_.has<Collider2D>(entity) ||
           components_.has<TilemapCollider>(entity) || components_.has<CharacterController2D>(entity);
}

BodyType Source2D::type_of(Entity entity) const {
    if (const RigidBody2D* const body = components_.try_get<const RigidBody2D>(entity)) return body->body_type;
    return components_.has<CharacterController2D>(entity) ? BodyType::Kinematic : BodyType::Static;
}

Fault Source2D::shape_fault(std::string reason) const {
    return {"collider.shape", std::move(reason)};
}

void Source2D::warn(Entity entity, std::string field, std::string reason, std::string_view outcome) const {
    faults_->report(entity, components_.name(entity), {std::move(field), std::move(reason), log::Level::Warning},
                    outcome);
}

Source2D::Shaped Source2D::map_figure(Vec2 scale, BodySpec& spec) const {
    const auto* const collider = components_.try_get<const TilemapCollider>(spec.entity);
    const auto* const map = components_.try_get<const Tilemap>(spec.entity);
    if (collider && !map) warn(spec.entity, "tilemap_collider", "the entity has no tilemap", "it is ignored");
    if (!collider || !map) {
        maps_->erase(spec.entity);
        return nullptr;
    }
    if (auto fault = find_out_of_range("tilemap_collider", reflect::type_of<TilemapCollider>(), collider))
        return std::unexpected(*fault);
    take_surface(*collider, spec);
    spec.density = Collider2D().density;

    const auto check_names = [&](std::string_view field, const std::vector<std::string>& names) {
        std::vector<std::string_view> known;
        for (const MapLayer& layer : map->layers)
            if (layer.kind == MapLayer::Kind::Tiles) known.push_back(layer.name);
        for (const std::string& name : names)
            if (!map->layers.empty() && !std::ranges::contains(known, name))
                warn(spec.entity, std::string(field),
                     "the map has no layer of tiles named " + reflect::quote(name) + reflect::suggestion(name, known),
                     "it is ignored");
    };
    check_names("tilemap_collider.solid", collider->solid);
    check_names("tilemap_collider.one_way", collider->one_way);
    return (*maps_)[spec.entity].update(*map, *collider, scale);
}

Source2D::Shaped Source2D::collider_figure(Vec2 scale, BodySpec& spec) const {
    const auto* const collider = components_.try_get<const Collider2D>(spec.entity);
    if (!collider) return nullptr;
    if (auto fault = find_out_of_range("collider", reflect::type_of<Collider2D>(), collider))
        return std::unexpected(*fault);
    auto shapes = pieces_of(collider->shape, collider->offset, scale);
    if (!shapes) return std::unexpected(Fault{"collider.shape." + shapes.error().field, shapes.error().reason});
    take_surface(*collider, spec);
    spec.density = collider->density;
    spec.sensor = collider->is_sensor;

    Figure::Shared figure = Figure::of(std::move(*shapes), collider->one_way);
    const Point reach = glm::max(-figure->bounds().min, figure->bounds().max);
    if (std::max(reach.x, reach.y) > 4 * max_shape_size)
        return std::unexpected(
            Fault{"transform.scale", show(Vec3(scale, 1)) + " in the world makes the collider too large"});
    return figure;
}

std::expected<BodySource::Description, Fault> Source2D::describe(Entity entity, Vec3 scale, bool carried) const {
    Description wanted{.spec = {.entity = entity}};
    BodySpec& spec = wanted.spec;
    const bool walks = components_.has<CharacterController2D>(entity);
    if (const RigidBody2D* const body = components_.try_get<const RigidBody2D>(entity)) {
        if (auto fault = find_out_of_range("rigid_body", reflect::type_of<RigidBody2D>(), body))
            return std::unexpected(*fault);
        spec.traits = traits_of(*body, {});
        wanted.twist = twist_of(*body);
    } else if (walks || carried) {
        spec.traits.type = BodyType::Kinematic;
    }
    spec.walker = walks && spec.traits.type == BodyType::Kinematic;
    if (spec.walker) wanted.twist = {};
    if (walks && !spec.walker) warn(entity, "character_controller", "its body is not Kinematic", "it is ignored");

    std::vector<Figure::Shared> figures;
    for (const Shaped& figure : {map_figure(scale, spec), collider_figure(scale, spec)}) {
        if (!figure) return std::unexpected(figure.error());
        if (*figure) figures.push_back(*figure);
    }
    if (!figures.empty()) spec.shape = {.kind = ShapeSpec::Kind::Flat, .figure = {Figure::join(figures)}};
    return wanted;
}

void Source2D::write_twist(Entity entity, const Twist& twist) const {
    RigidBody2D& body = components_.get<RigidBody2D>(entity);
    body.velocity = twist.linear;
    body.angular_velocity = twist.angular.z;
}

} // namespace orrery::physics
