// The fragment shader of quads. A material graph's code is added to this text at run time, so it includes nothing.

layout(constant_id = 0) const uint variant = 0;
const bool has_images = (variant & 1) != 0;
const bool has_many_images = (variant & 2) != 0;
const bool has_discs = (variant & 4) != 0;
const bool draws_glyphs = (variant & 8) != 0;
const bool reads_light_map = (variant & 16) != 0;
const bool draws_normals = (variant & 32) != 0;
const bool comes_premultiplied = (variant & 64) != 0;

layout(push_constant) uniform Shading {
    layout(offset = 48) vec4 to_screen;
    vec3 light;
    float time;
} shading;

layout(binding = 0) uniform sampler2D image_0;
layout(binding = 1) uniform sampler2D image_1;
layout(binding = 2) uniform sampler2D image_2;
layout(binding = 3) uniform sampler2D image_3;
layout(binding = 4) uniform sampler2D image_4;
layout(binding = 5) uniform sampler2D image_5;
layout(binding = 6) uniform sampler2D image_6;
layout(binding = 7) uniform sampler2D image_7;
// The light map, or while normals are drawn the normal map.
layout(binding = 8) uniform sampler2D lighting_map;

layout(location = 0) in vec2 quad_uv;
layout(location = 1) flat in vec4 quad_tint;
layout(location = 2) flat in vec4 quad_uv_limits;
layout(location = 3) flat in float quad_level;
layout(location = 4) flat in uint quad_bits;
layout(location = 6) flat in vec4 quad_tangents;

layout(location = 0) out vec4 quad_result;

vec4 read_image(vec2 uv) {
    if (!has_many_images) return textureLod(image_0, uv, quad_level);
    switch (quad_bits & 7) {
    case 0: return textureLod(image_0, uv, quad_level);
    case 1: return textureLod(image_1, uv, quad_level);
    case 2: return textureLod(image_2, uv, quad_level);
    case 3: return textureLod(image_3, uv, quad_level);
    case 4: return textureLod(image_4, uv, quad_level);
    case 5: return textureLod(image_5, uv, quad_level);
    case 6: return textureLod(image_6, uv, quad_level);
    default: return textureLod(image_7, uv, quad_level);
    }
}

float disc_coverage(vec2 uv) {
    vec2 offset = uv - 0.5 + 1e-7;
    float from_middle = length(offset);
    vec2 outward = offset / from_middle;
    float pixel = max(length(vec2(dot(outward, dFdx(quad_uv)), dot(outward, dFdy(quad_uv)))), 1e-9);
    // One that is smaller than a pixel grows fainter, as it cannot grow smaller.
    return clamp((0.5 - from_middle) / pixel + 0.5, 0, 1) * min(1 / pixel, 1);
}

// Premultiplied.
vec4 read_fill(vec2 uv) {
    vec4 fill = vec4(1);
    if (has_discs) fill = vec4(mix(1, disc_coverage(uv), (quad_bits & 8) != 0));
    if (has_images && (quad_bits & 16) != 0) fill = read_image(clamp(uv, quad_uv_limits.xy, quad_uv_limits.zw));
    return draws_glyphs ? fill.rrrr : fill;
}

#ifdef PLAIN

vec4 premultiplied_color() {
    return read_fill(quad_uv) * vec4(quad_tint.rgb * (comes_premultiplied ? 1 : quad_tint.a), quad_tint.a);
}

#else

layout(binding = 9) uniform sampler2D graph_image_0;
layout(binding = 10) uniform sampler2D graph_image_1;
layout(binding = 11) uniform sampler2D graph_image_2;
layout(binding = 12) uniform sampler2D graph_image_3;
layout(binding = 13) uniform GraphParameters {
    vec4 values[16];
} graph_parameters;

layout(location = 5) in vec4 quad_local_and_world;

struct Surface {
    vec2 uv;
    vec2 local;
    vec4 color;
    vec2 world;
    vec2 screen;
    float time;
};

vec4 sprite_texture(vec2 uv) {
    vec4 fill = read_fill(uv);
    if (comes_premultiplied) return fill;
    return vec4(fill.a > 0 ? fill.rgb / fill.a : fill.rgb, fill.a);
}

vec4 graph_texture(int i, vec2 uv) {
    if (i == 0) return texture(graph_image_0, uv);
    if (i == 1) return texture(graph_image_1, uv);
    if (i == 2) return texture(graph_image_2, uv);
    return texture(graph_image_3, uv);
}

vec4 parameter(int i) {
    return graph_parameters.values[i];
}

vec4 surface(Surface s);

vec4 premultiplied_color() {
    vec4 color = surface(Surface(quad_uv, quad_local_and_world.xy, quad_tint, quad_local_and_world.zw,
                                 gl_FragCoord.xy * shading.to_screen.xy + shading.to_screen.zw, shading.time));
    color = clamp(mix(color, vec4(0), isnan(color)), vec4(0), vec4(vec3(1e4), 1));
    // A graph that ignores its fill must not turn letters into boxes.
    if (draws_glyphs) {
        float coverage = read_fill(quad_uv).a;
        color = min(color, vec4(comes_premultiplied ? vec3(coverage) : color.rgb, coverage));
    }
    if (!comes_premultiplied) color.rgb *= color.a;
    return color;
}

#endif

void main() {
    vec4 color = premultiplied_color();
    if (draws_normals) {
        // The byte 128 stands for no slope at all.
        vec3 bump = texture(lighting_map, clamp(quad_uv, quad_uv_limits.xy, quad_uv_limits.zw)).xyz * 255 - 128;
        vec3 normal = vec3(quad_tangents.xy * bump.x + quad_tangents.zw * bump.y, bump.z);
        quad_result = vec4(normal * inversesqrt(dot(normal, normal) + 1e-8) * 0.5 + 0.5, 1) * color.a;
        return;
    }
    color.rgb *= shading.light;
    if (reads_light_map) color.rgb *= texelFetch(lighting_map, ivec2(gl_FragCoord.xy), 0).rgb;
    quad_result = color;
}
