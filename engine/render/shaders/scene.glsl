// What the shaders of models share. src/scene_uniforms.hpp and src/gpu_assets.hpp have the same layouts.
// Positions are in the world's axes, but relative to the eye, so that they stay precise far from the origin.

struct Light {
    vec3 position;
    float inverse_radius;
    vec3 color;
    float cone_scale;
    vec3 direction;
    float cone_offset;
};

layout(binding = 0, std140) uniform Scene {
    mat4 view_projection;
    mat4 to_light;    // a rotation, after which the main light travels along +Z
    vec4 cascades[4]; // from there to a shadow map's unit cube: an offset, and in w a scale
    vec4 cascade_ends;
    vec3 forward;
    float point_size;
    vec3 sky_light;
    float shadow_map_size;
    vec3 ground_light;
    int shadow_taps;  // along each side
    int directional_lights; // these come first
    int light_count;
    Light lights[64];
} scene;

layout(push_constant) uniform Material {
    vec4 base_color;
    vec3 emissive;
    float alpha_cutoff;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    int cascade; // that is being drawn
} material;
