#version 450

layout(push_constant) uniform Map {
    vec2 extent;
} map;

layout(location = 0) in vec2 pixel;
layout(location = 1) in vec4 ends;
layout(location = 2) in vec2 length_and_mark;

layout(location = 0) flat out vec4 edge;
layout(location = 1) flat out vec2 occluder;

void main() {
    gl_Position = vec4(pixel / map.extent * 2 - 1, 0, 1);
    edge = ends;
    occluder = length_and_mark;
}
