#version 450

#include "light_2d.glsl"
