#version 450

#define BUMPED
#include "shade_2d.glsl"
