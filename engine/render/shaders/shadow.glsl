// The main light's shadow.

layout(binding = 6) uniform sampler2DArrayShadow shadow_maps;

// The share of each cascade, at its far end, over which it gives way to the next. src/cascades.hpp has it too.
const float cascade_overlap = 0.15;

// A tent filter reaches `shadow_taps` texels to each side of a point that lies `past` a texel's centre. Along one axis,
// bilinear tap `i` covers two of those texels: this is its offset from that centre, and its weight.
vec2 tap(int i, float past) {
    float taps = float(scene.shadow_taps);
    float first = float(2 * i) - (taps - 1);
    float a = taps - abs(first - past);
    float b = taps - abs(first + 1 - past);
    return vec2(first + b / (a + b), (a + b) / (taps * taps));
}

float sample_cascade(vec3 position, vec3 normal, int index) {
    vec4 cascade = index < 2 ? (index == 0 ? scene.cascades[0] : scene.cascades[1])
                             : (index == 2 ? scene.cascades[2] : scene.cascades[3]);
    float texel = 1 / scene.shadow_map_size;
    // Lifted off the surface just enough that the filter does not reach into it, however it slopes.
    float lift = 0.25 + 0.8 * float(scene.shadow_taps) * length(normal.xy);
    vec3 place = position * cascade.w + cascade.xyz + normal * (lift * texel);
    vec2 at = place.xy * scene.shadow_map_size - 0.5;
    vec2 before = floor(at);
    vec2 past = at - before;

    float sum = 0;
    for (int row = 0; row < scene.shadow_taps; ++row) {
        vec2 y = tap(row, past.y);
        for (int column = 0; column < scene.shadow_taps; ++column) {
            vec2 x = tap(column, past.x);
            vec2 uv = (before + 0.5 + vec2(x.x, y.x)) * texel;
            sum += x.y * y.y * textureGrad(shadow_maps, vec4(uv, index, place.z), vec2(0), vec2(0));
        }
    }
    return sum;
}

// From 0 in full shadow to 1 in full light.
float unshadowed(vec3 position, vec3 normal) {
    float depth = dot(position, scene.forward);
    vec4 ends = scene.cascade_ends;
    if (depth >= ends.w) return 1;
    int index = int(depth >= ends.x) + int(depth >= ends.y) + int(depth >= ends.z);
    float end = index < 2 ? (index == 0 ? ends.x : ends.y) : (index == 2 ? ends.z : ends.w);
    float next_share = max(1 - (end - depth) / (end * cascade_overlap), 0);

    position = mat3(scene.to_light) * position;
    normal = mat3(scene.to_light) * normal;
    float light = sample_cascade(position, normal, index);
    if (next_share > 0) light = mix(light, index == 3 ? 1 : sample_cascade(position, normal, index + 1), next_share);
    return light;
}
