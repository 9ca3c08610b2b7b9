#version 450
#include "scene.glsl"
#include "vertex.glsl"

layout(location = 0) out vec3 uv_alpha;

void main() {
    vec4 cascade = scene.cascades[material.cascade];
    vec3 place = mat3(scene.to_light) * placed_position() * cascade.w + cascade.xyz;
    gl_Position = vec4(place.xy * 2 - 1, place.z, 1);
    uv_alpha = vec3(vertex_uv * copy_surface.zw, vertex_color.a * material.base_color.a);
}
