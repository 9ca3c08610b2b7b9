#version 450
#include "model_vertex.glsl"

void main() {
    pass_vertex_on();
}
