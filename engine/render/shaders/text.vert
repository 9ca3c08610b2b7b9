#version 450

layout(push_constant) uniform Picture {
    vec2 size;
} picture;

// Each is a rectangle in pixels: its top left, and its bottom right.
layout(location = 0) in vec4 on_screen;
layout(location = 1) in vec4 in_atlas;
layout(location = 2) in vec4 quad_color;

layout(location = 0) out vec2 texel;
layout(location = 1) flat out vec4 color;

void main() {
    bvec2 far = bvec2(gl_VertexIndex & 1, gl_VertexIndex & 2);
    gl_Position = vec4(mix(on_screen.xy, on_screen.zw, far) / picture.size * 2 - 1, 0, 1);
    texel = mix(in_atlas.xy, in_atlas.zw, far);
    color = quad_color;
}
