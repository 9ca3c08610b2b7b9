#include <orrery/components/light_2d.hpp>
#include <orrery/reflect/decoder.hpp>

namespace orrery {
namespace {

template <class Light>
void describe_brightness(reflect::Describe<Light>& type) {
    type.category("Visuals");
    type.field(&Light::color).doc("Its opacity is not used.");
    type.field(&Light::intensity).range(0).doc("Multiplies the colour.");
}

template <class Light>
void describe_lamp(reflect::Describe<Light>& type) {
    describe_brightness(type);
    type.field(&Light::radius).range(0).doc("How far it reaches, whatever the entity's scale.");
    type.field(&Light::falloff).range(0).doc("The power of (1 - distance / radius). At 0 it does not fade.");
    type.field(&Light::casts_shadows).doc("Whether occluders block it.");
    type.field(&Light::shadow_softness).range(0).doc("The radius of the lamp itself. At 0, shadows are hard.");
    type.field(&Light::height)
        .range(0)
        .doc("The tangent of its elevation. The lower it is, the more a normal map's slopes stand out.");
    type.field(&Light::cookie)
        .asset("image")
        .doc("An image that multiplies the light, centred on it and turned with it.");
    type.field(&Light::cookie_scale).range(0).doc("From the light to the cookie's sides, as a share of the radius.");
}

void load_occluder(LightOccluder& occluder, const reflect::Value& value, reflect::Decoder& decoder) {
    decoder.read_fields(reflect::type_of<LightOccluder>(), &occluder, value);
    if (occluder.polygon.size() == 1)
        decoder.error(value, "polygon has 1 point; expected 2 for a line, 3 or more for a shape, or none for the box");
}

} // namespace

void PointLight::describe(reflect::Describe<PointLight>& type) {
    type.doc("A 2D light that shines all around its entity, and fades with distance.");
    describe_lamp(type);
}

void SpotLight::describe(reflect::Describe<SpotLight>& type) {
    type.doc("A 2D light that shines in a cone from its entity, and fades with distance.");
    describe_lamp(type);
    type.field(&SpotLight::angle).range(0).doc("Radians from the cone's middle to its edge.");
    type.field(&SpotLight::direction).doc("Radians from the entity's +X, anticlockwise.");
    type.field(&SpotLight::feather).range(0, 1).doc("The share of the angle over which it fades towards the edge.");
}

void DirectionalLight::describe(reflect::Describe<DirectionalLight>& type) {
    type.doc("A 2D sun: as bright everywhere, with all its shadows going one way.");
    describe_brightness(type);
    type.field(&DirectionalLight::direction)
        .doc("The way that it travels: radians from the entity's +X, anticlockwise.");
    type.field(&DirectionalLight::casts_shadows).doc("Whether occluders block it.");
    type.field(&DirectionalLight::softness)
        .range(0, widest_sun)
        .doc("How wide the sun looks, in radians. At 0, shadows are hard.");
    type.field(&DirectionalLight::height)
        .range(0)
        .doc("The tangent of its elevation. It shades normal maps, and divides each occluder's shadow_length.");
}

void AmbientLight::describe(reflect::Describe<AmbientLight>& type) {
    type.doc("2D light that reaches everything, shadows too. Several add up.");
    describe_brightness(type);
}

void LightOccluder::describe(reflect::Describe<LightOccluder>& type) {
    type.category("Visuals").doc("A shape that casts shadows from each 2D light but one on its own entity.");
    type.field(&LightOccluder::enabled).doc("Whether it blocks light.");
    type.field(&LightOccluder::size)
        .range(0)
        .doc("Of a box that is centred on the entity, and turned and scaled with it.");
    type.field(&LightOccluder::polygon).doc("Corners in the entity's space, in place of the box. It may be concave.");
    type.field(&LightOccluder::shadow_length)
        .range(0)
        .doc("How far behind it the shadow has faded away. At 0 it is endless.");
    type.load([](auto&... arguments) { load_occluder(arguments...); });
}

} // namespace orrery
