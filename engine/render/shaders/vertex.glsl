// A vertex of a mesh, and the copy of it that is being drawn.

layout(location = 0) in vec3 vertex_position;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in mat3x4 copy_rows;
layout(location = 8) in vec4 copy_surface; // metallic, roughness, and the scale of the texture coordinates

vec3 placed_position() {
    return vec4(vertex_position, 1) * copy_rows;
}
