#version 450

layout(push_constant) uniform Map {
    vec2 extent;
} map;

layout(location = 0) in vec4 box;
layout(location = 1) in vec4 lamp[4];

layout(location = 0) flat out vec4 light[4];

void main() {
    bvec2 far = bvec2(gl_VertexIndex & 1, gl_VertexIndex & 2);
    gl_Position = vec4(mix(box.xy, box.zw, far) / map.extent * 2 - 1, 0, 1);
    light = lamp;
}
