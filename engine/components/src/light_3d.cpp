#include <orrery/components/light_3d.hpp>
#include <orrery/reflect/decoder.hpp>

namespace orrery {
namespace {

void load_light(Light3D& light, const reflect::Value& value, reflect::Decoder& decoder) {
    decoder.read_fields(reflect::type_of<Light3D>(), &light, value);
    if (light.type != Light3D::Type::Point && light.direction == Vec3(0))
        decoder.error(value, "direction is zero; expected the way that the light travels, such as [0, -1, 0]");
}

} // namespace

void describe(reflect::Describe<Light3D::Type>& type) {
    using enum Light3D::Type;
    type.value("directional", Directional).value("point", Point).value("spot", Spot);
}

void Light3D::describe(reflect::Describe<Light3D>& type) {
    type.category("Visuals").doc("Shines from its entity. 64 shine at once, and a scene with none gets a default one.");
    type.field(&Light3D::type).doc("The brightest directional light casts the shadow.");
    type.field(&Light3D::color).doc("Its opacity is not used.");
    type.field(&Light3D::intensity).range(0).doc("Multiplies the colour.");
    type.field(&Light3D::direction).doc("The way that the light travels, turned with the entity. Any length but 0.");
    type.field(&Light3D::radius).range(0).doc("Metres that a point or spot light reaches, whatever the scale.");
    type.field(&Light3D::inner_angle)
        .range(0, 180)
        .doc("Degrees from a spot's middle to where it fades. At or above outer_angle, the edge is hard.");
    type.field(&Light3D::outer_angle).range(0, 180).doc("Degrees from a spot's middle to its edge.");
    type.load([](auto&... arguments) { load_light(arguments...); });
}

void AmbientLight3D::describe(reflect::Describe<AmbientLight3D>& type) {
    type.category("Visuals").doc("The light that comes from all around, in place of the default. Several add up.");
    type.field(&AmbientLight3D::sky_color).doc("Falls on what faces up.");
    type.field(&AmbientLight3D::ground_color).doc("Falls on what faces down.");
    type.field(&AmbientLight3D::intensity).range(0).doc("Multiplies both.");
}

} // namespace orrery
