// What the build puts into the program.
#pragma once

#include <cstdint>
#include <span>

namespace orrery::render::embedded {

/// SPIR-V, named after its file in shaders/.
using Shader = std::span<const std::uint32_t>;
extern const Shader model_vert, line_vert, model_frag, shadow_vert, shadow_frag;
extern const Shader quad_vert, quad_frag, light_vert, light_frag, light_bumped_frag, shade_vert, shade_frag,
    shade_bumped_frag;
/// The source of quad_frag, but for the function that a material graph gives.
extern const char* const quad_shell;

/// Where the build found lavapipe's manifest and the validation layer's. They may not exist where the program runs.
extern const char* const software_driver;
extern const char* const layer_folder;

} // namespace orrery::render::embedded
