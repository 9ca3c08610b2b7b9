#version 450
// lavapipe does not clip lines to the sides of the picture, and one that ends far outside it overflows the
// rasteriser. These planes cut it short, far enough out that the edges which they add to a triangle are not seen.
#include "model_vertex.glsl"

out float gl_ClipDistance[4];

void main() {
    pass_vertex_on();
    float reach = 1.25 * gl_Position.w;
    gl_ClipDistance[0] = reach + gl_Position.x;
    gl_ClipDistance[1] = reach - gl_Position.x;
    gl_ClipDistance[2] = reach + gl_Position.y;
    gl_ClipDistance[3] = reach - gl_Position.y;
}
