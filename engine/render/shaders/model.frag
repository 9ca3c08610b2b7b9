#version 450
#include "scene.glsl"
#include "variant.glsl"
#include "shadow.glsl"
#include "lighting.glsl"

layout(binding = 2) uniform sampler2D metallic_roughness_map;
layout(binding = 3) uniform sampler2D normal_map;
layout(binding = 4) uniform sampler2D occlusion_map;
layout(binding = 5) uniform sampler2D emissive_map;

layout(location = 0) in vec3 position;
layout(location = 1) centroid in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) centroid in vec4 color;
layout(location = 4) flat in vec3 surface; // metallic, roughness, and the copy's opacity

layout(location = 0) out vec4 result;

// Meshes carry no tangents, so the directions of u and v come from how they change across the screen.
vec3 mapped_normal(vec3 n) {
    vec3 across = dFdx(position), down = dFdy(position);
    vec2 uv_across = dFdx(uv), uv_down = dFdy(uv);
    float orientation = sign(uv_across.x * uv_down.y - uv_down.x * uv_across.y);
    vec3 along_u = (across * uv_down.y - down * uv_across.y) * orientation;
    vec3 along_v = (down * uv_across.x - across * uv_down.x) * orientation;
    vec3 right = unit(along_u - n * dot(n, along_u));
    vec3 up = -unit(along_v - n * dot(n, along_v));
    vec3 texel = texture(normal_map, uv).xyz * 2 - 1;
    return unit((right * texel.x + up * texel.y) * material.normal_scale + n * texel.z);
}

vec3 lit(vec3 base) {
    float side = gl_FrontFacing ? 1 : -1;
    vec3 smooth_normal = unit(normal);
    vec3 n = smooth_normal;
    if (has_normal_map) n = mapped_normal(n);
    vec2 finish = surface.xy;
    if (has_metallic_roughness_map) finish *= texture(metallic_roughness_map, uv).bg;
    float open = 1;
    if (has_occlusion_map) open = mix(1, texture(occlusion_map, uv).r, material.occlusion_strength);
    vec3 glow = material.emissive;
    if (has_emissive_map) glow *= texture(emissive_map, uv).rgb;

    Point point = make_point(position, n * side, base, finish.x, finish.y);
    return roll_off(glow + ambient_light(point) * open + direct_light(point, smooth_normal * side));
}

void main() {
    vec4 base = color;
    if (has_base_color_map) base *= texture(base_color_map, uv);
    result.rgb = is_lit ? lit(base.rgb) : base.rgb;
    result.a = is_translucent ? surface.z * base.a : surface.z;
    // Last, since the neighbours of a discarded fragment have no derivatives.
    if (is_cut_out && base.a < material.alpha_cutoff) discard;
}
