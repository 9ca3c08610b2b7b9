#version 450

#define PLAIN
#include "quad_shell.glsl"
