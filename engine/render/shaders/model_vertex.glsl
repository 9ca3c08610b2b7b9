// The vertex stage that feeds model.frag.
#include "scene.glsl"
#include "vertex.glsl"

layout(location = 1) in vec3 vertex_normal;
layout(location = 7) in vec4 copy_color;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec2 uv;
layout(location = 3) out vec4 color;
layout(location = 4) flat out vec3 surface;

vec3 placed_normal() {
    // The cofactors turn a normal as the inverse transpose does, and exist even where a scale is zero.
    vec3 x = copy_rows[0].xyz, y = copy_rows[1].xyz, z = copy_rows[2].xyz;
    vec3 largest = max(abs(x), max(abs(y), abs(z)));
    float shrink = 1 / max(max(largest.x, largest.y), max(largest.z, 1e-30));
    x *= shrink, y *= shrink, z *= shrink;
    vec3 turned = vertex_normal * mat3(cross(y, z), cross(z, x), cross(x, y));
    if (dot(x, cross(y, z)) < 0) turned = -turned;
    return turned * inversesqrt(max(dot(turned, turned), 1e-36));
}

void pass_vertex_on() {
    position = placed_position();
    normal = placed_normal();
    uv = vertex_uv * copy_surface.zw;
    color = vertex_color * material.base_color * vec4(copy_color.rgb, 1);
    surface = vec3(copy_surface.xy * vec2(material.metallic, material.roughness), min(copy_color.a, 1));
    gl_Position = scene.view_projection * vec4(position, 1);
    gl_PointSize = scene.point_size;
}
