// What a material uses, as src/gpu_assets.hpp numbers it. A pipeline has code for only that.

layout(constant_id = 0) const uint variant = 0;
const bool has_base_color_map = (variant & 1) != 0;
const bool has_metallic_roughness_map = (variant & 2) != 0;
const bool has_normal_map = (variant & 4) != 0;
const bool has_occlusion_map = (variant & 8) != 0;
const bool has_emissive_map = (variant & 16) != 0;
const bool is_lit = (variant & 32) != 0;
const bool is_cut_out = (variant & 64) != 0;
const bool is_translucent = (variant & 128) != 0;

layout(binding = 1) uniform sampler2D base_color_map;
