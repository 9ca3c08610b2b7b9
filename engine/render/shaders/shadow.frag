#version 450
// Only for materials with holes: solid ones cast their shadows with no fragment shader.
#include "scene.glsl"
#include "variant.glsl"

layout(location = 0) in vec3 uv_alpha;

void main() {
    float alpha = uv_alpha.z;
    if (has_base_color_map) alpha *= texture(base_color_map, uv_alpha.xy).a;
    if (alpha < material.alpha_cutoff) discard;
}
