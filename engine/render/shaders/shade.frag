#version 450

#include "shade_2d.glsl"
