#version 450

layout(push_constant) uniform Placement {
    mat2 axes;
    vec2 centre;
    vec2 origin;
    vec2 extent;
} place;

layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 edges;
layout(location = 2) in vec4 rect;
layout(location = 3) in vec4 color;
// The fill's bits, and its width and height in texels, at 16 bits each.
layout(location = 4) in uvec2 fill;

layout(location = 0) out vec2 uv;
layout(location = 1) flat out vec4 tint;
layout(location = 2) flat out vec4 uv_limits;
layout(location = 3) flat out float level;
layout(location = 4) flat out uint bits;
layout(location = 5) out vec4 local_and_world;
layout(location = 6) flat out vec4 tangents;

const uint disc = 8, nearest = 32, has_levels = 64, may_overlap = 128;

// Edges of quads and of texels often fall just on the centres of pixels, where rounding would pick a side at random.
const vec2 nudge = vec2(-1.0 / 32);

// The smallest level whose texels do not straddle the edges of this part of an image.
float last_clean_level(vec4 texels, vec2 size) {
    if (texels == vec4(0, 0, size)) return findMSB(uint(max(size.x, size.y)));
    if (any(greaterThan(abs(texels - round(texels)), vec4(0.01)))) return 0;
    uvec4 whole = uvec4(round(texels));
    return findLSB(whole.x | whole.y | whole.z | whole.w | uint(size.x) | uint(size.y));
}

void main() {
    bits = fill.x;
    tint = color;
    vec2 across = place.axes * edges.xy, up = place.axes * edges.zw;
    float area = across.x * up.y - across.y * up.x;
    if (!(abs(area) > 1e-12)) {
        gl_Position = vec4(0, 0, 2, 1);
        return;
    }
    mat2 to_local = mat2(up.y, -across.y, -up.x, across.x) / area;

    // Neighbours' edges agree only to the precision of a float, so opaque quads overlap by that much.
    float margin = 0;
    if ((bits & may_overlap) != 0)
        margin = min(max(abs(corner.x), abs(corner.y)) * length(place.axes[0]) * exp2(-23) + exp2(-11), 0.5);
    if ((bits & disc) != 0 && abs(rect.zw - rect.xy) == vec2(1)) margin = 0.5;

    vec2 local = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    local += (2 * local - 1) * margin * vec2(length(up), length(across)) / abs(area);
    vec2 pixel = place.axes * (corner - place.centre) + place.origin + across * local.x + up * local.y + nudge;
    gl_Position = vec4(pixel / place.extent * 2 - 1, 0, 1);
    if ((bits & nearest) == 0) local += to_local * nudge;

    vec2 span = rect.zy - rect.xw;
    uv = rect.xw + span * local;
    local_and_world = vec4(local.x, 1 - local.y, corner + edges.xy * local.x + edges.zw * local.y);
    tangents = vec4(normalize(across) * sign(span.x), normalize(up) * -sign(span.y));

    vec2 size = vec2(fill.y & 0xFFFFu, fill.y >> 16);
    vec4 limits = clamp(vec4(min(rect.xy, rect.zw), max(rect.xy, rect.zw)), 0, 1);
    level = 0;
    if ((bits & has_levels) != 0) {
        float texels_a_pixel = max(length(to_local[0] * span * size), length(to_local[1] * span * size));
        level = min(log2(max(texels_a_pixel, 1)), last_clean_level(limits * size.xyxy, size));
    }
    // A filter reaches half a texel out. Without one, it is enough to stay clear of the edge itself.
    vec2 reach = ((bits & nearest) != 0 ? 1.0 / 64 : 0.5 * exp2(ceil(level - 0.001))) / size;
    if (limits == vec4(0, 0, 1, 1)) reach = vec2(0);
    reach = min(reach, (limits.zw - limits.xy) / 2);
    uv_limits = limits + vec4(reach, -reach);
}
