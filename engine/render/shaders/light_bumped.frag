#version 450

#define BUMPED
#include "light_2d.glsl"
