// The share of a light that one edge of an occluder hides from a pixel. Only edges that face the pixel count, so the
// shares of an outline add up to what it hides, and a convex one does not shade its own inside.

layout(constant_id = 0) const uint variant = 0;
const bool reads_marks = variant == 1;
const bool draws_marks = variant == 2;

layout(push_constant) uniform Light {
    layout(offset = 8) vec2 place; // or for a directional one, the way to it
    float half_width;              // in pixels, or for a directional one in pixels for each pixel of distance
    uint is_directional;
} light;

// Inside each concave occluder, its mark.
layout(binding = 0) uniform sampler2D marks;

layout(location = 0) flat in vec4 edge;
layout(location = 1) flat in vec2 occluder;

layout(location = 0) out vec4 on_flat;
#ifdef BUMPED
layout(location = 1) out vec4 on_bumps;
#endif

float hidden_share() {
    // The pixel is at the origin and the light lies along +x.
    bool directional = light.is_directional != 0;
    vec2 toward = directional ? light.place : light.place - gl_FragCoord.xy;
    float away = directional ? 1e12 : max(length(toward), 1e-4);
    if (!directional) toward /= away;
    mat2 turn = mat2(toward.x, -toward.y, toward.y, toward.x);
    vec2 a = turn * (edge.xy - gl_FragCoord.xy), b = turn * (edge.zw - gl_FragCoord.xy);
    vec2 depths = vec2(a.x, b.x), kept = clamp(depths, 0, away);
    if (kept.x == kept.y && kept != depths) return 0;
    vec2 sides = mix(vec2(a.y, b.y), a.y + (kept - a.x) * (b.y - a.y) / (b.x - a.x), notEqual(kept, depths));

    // The rays that count make a beam from the pixel's width to the light's.
    vec2 beam = max(0.5 + kept * (directional ? light.half_width : (light.half_width - 0.5) / away), 1e-3);
    vec2 covered = smoothstep(-1, 1, sides / beam);
    float share = max(covered.x - covered.y, 0);

    float shadow_length = occluder.x;
    if (shadow_length > 0) {
        float behind = mix(kept.x, kept.y, clamp(sides.x / (sides.x - sides.y + 1e-9), 0, 1));
        share *= 1 - smoothstep(0.75 * shadow_length, shadow_length, behind);
    }
    // A little over, so that rounding lets no light between two edges.
    return share * 1.001;
}

void main() {
    float mark = occluder.y;
    if (draws_marks) {
        // In a fan from one corner, the triangles that lie outside the outline cancel.
        on_flat = vec4(gl_FrontFacing ? -mark : mark);
        return;
    }
    float share = hidden_share();
    if (reads_marks && mark > 0 && texelFetch(marks, ivec2(gl_FragCoord.xy), 0).r == mark) share = 0;
    on_flat = vec4(0, 0, 0, share);
#ifdef BUMPED
    on_bumps = on_flat;
#endif
}
