// What one 2D light adds to the light maps. Lengths are in pixels, with y down.

layout(constant_id = 0) const uint variant = 0;
const bool has_cookie = (variant & 2) != 0;
const bool has_cone = (variant & 4) != 0;
const bool is_directional = (variant & 8) != 0;

// The most that a slope multiplies a light by, however low that stands.
const float steepest_gain = 2;

layout(binding = 0) uniform sampler2D normals;
layout(binding = 1) uniform sampler2D cookie;

layout(location = 0) flat in vec4 light[4];

layout(location = 0) out vec4 on_flat;
#ifdef BUMPED
layout(location = 1) out vec4 on_bumps;
#endif

void main() {
    vec2 position = light[0].xy, direction = light[0].zw;
    vec3 color = light[1].rgb;
    float radius = light[1].w, falloff = light[2].x, height = light[2].y, angle = light[2].z, feather = light[2].w;
    float cookie_side = light[3].x;

    vec2 to_light = -direction;
    if (!is_directional) {
        vec2 offset = gl_FragCoord.xy - position;
        float away = length(offset);
        color *= pow(max(1 - away / radius, 1e-7), falloff);
        color *= falloff > 0 ? step(away, radius) : clamp(radius - away, 0, 1);
        // Just under the light it comes from above, or every slope's shading would meet there in a point.
        to_light = -offset / max(away, radius / 16);

        vec2 aimed = vec2(dot(offset, direction), direction.x * offset.y - direction.y * offset.x);
        if (has_cone) {
            float off_axis = atan(abs(aimed.y) + 1e-6, aimed.x);
            vec2 edges = clamp((vec2(angle, -angle) - off_axis) * away + 0.5, 0, 1);
            color *= edges.x - edges.y;
            if (feather > 0) color *= smoothstep(0, feather * angle + 1e-6, angle - off_axis);
        }
        if (has_cookie) {
            float inside = cookie_side / 2 - max(abs(aimed.x), abs(aimed.y));
            color *= texture(cookie, aimed / cookie_side + 0.5).rgb * clamp(inside + 0.5, 0, 1);
        }
    }

    on_flat = vec4(color, 0);
#ifdef BUMPED
    vec4 stored = texelFetch(normals, ivec2(gl_FragCoord.xy), 0);
    vec3 normal = stored.a > 0.001 ? stored.xyz / stored.a * 2 - 1 : vec3(0, 0, 1);
    // The cosine at this slope, over the cosine at a flat one.
    on_bumps = on_flat * clamp(normal.z + dot(normal.xy, to_light) / height, 0, steepest_gain);
#endif
}
