#include "node_types.hpp"

#include <orrery/reflect/letter_case.hpp>

namespace orrery::graph {
namespace {

using Role = NodeType::Role;

constexpr std::string_view zero = "vec4(0)", one = "vec4(1)", local_uv = "g_in(s.local.xyxy)";

NodeType ambient(std::string_view name, int width, std::string_view code) {
    return {.name = name, .width = width, .code = code, .is_ambient = true};
}

NodeType unary(std::string_view name, std::string_view code, int width = shared_width) {
    return {name, width, code, {{"x"}}};
}

NodeType binary(std::string_view name, std::string_view code, int width = shared_width) {
    return {name, width, code, {{"a"}, {"b"}}};
}

std::vector<NodeType> make_types() {
    return {
        ambient("uv", 2, "g_in(s.uv.xyxy)"),
        ambient("local_uv", 2, local_uv),
        ambient("screen_uv", 2, "g_in(s.screen.xyxy)"),
        ambient("world_position", 2, "g_in(s.world.xyxy)"),
        ambient("time", 1, "g_in(vec4(s.time))"),
        ambient("tint", 4, "g_in(s.color)"),
        ambient("sprite", 4, "g_in(sprite_texture(s.uv) * s.color)"),
        {"texture", 4, "graph_texture($n, g_uv($0))", {{"uv", 2, local_uv}}, Role::Texture, {"file", "name"}, true},
        {"parameter", own_width, "g_in(parameter($n))", {}, Role::Parameter, {"name", "default"}},
        {"constant", shared_width, "$0", {{"value"}}},

        binary("add", "g_bound($0 + $1)"),
        binary("subtract", "g_bound($0 - $1)"),
        binary("multiply", "g_bound($0 * $1)"),
        binary("divide", "g_divide($0, $1)"),
        binary("modulo", "g_bound($1 * fract(g_divide($0, $1)))"),
        binary("power", "g_power($0, $1)"),
        binary("min", "min($0, $1)"),
        binary("max", "max($0, $1)"),
        unary("abs", "abs($0)"),
        unary("negate", "-$0"),
        unary("one_minus", "1.0 - $0"),
        unary("sign", "sign($0)"),
        unary("floor", "floor($0)"),
        unary("ceil", "ceil($0)"),
        unary("round", "floor($0 + 0.5)"),
        unary("fract", "fract($0)"),
        unary("sqrt", "sqrt(max($0, 0.0))"),
        unary("sin", "sin(g_angle($0))"),
        unary("cos", "cos(g_angle($0))"),
        {"atan2", shared_width, "g_atan2($0, $1)", {{"y"}, {"x"}}},

        {"clamp",
         shared_width,
         "min(max($0, $1), $2)",
         {{"x"}, {"min", shared_width, zero}, {"max", shared_width, one}}},
        {"mix", shared_width, "g_bound(mix($0, $1, $2))", {{"a"}, {"b"}, {"t"}}},
        {"step", shared_width, "step($0, $1)", {{"edge"}, {"x"}}},
        {"smoothstep",
         shared_width,
         "g_smoothstep($0, $1, $2)",
         {{"from", shared_width, zero}, {"to", shared_width, one}, {"x"}}},
        {"remap",
         shared_width,
         "g_bound(mix($3, $4, g_divide($0 - $1, $2 - $1)))",
         {{"x"},
          {"from_min", shared_width, zero},
          {"from_max", shared_width, one},
          {"to_min", shared_width, zero},
          {"to_max", shared_width, one}}},

        unary("length", "g_bound(vec4(length($0 * $m)))", 1),
        unary("normalize", "g_divide($0, vec4(length($0 * $m)))"),
        binary("distance", "g_bound(vec4(length(($0 - $1) * $m)))", 1),
        binary("dot", "g_bound(vec4(dot($0 * $m, $1)))", 1),
        {"luminance", 1, "vec4(dot($0.rgb, vec3(0.2126, 0.7152, 0.0722)))", {{"color", own_width}}},
        {"rotate", 2, "g_rotate($0.xy, $1, $2.xy)", {{"uv", 2, local_uv}, {"angle", 1}, {"center", 2, "vec4(0.5)"}}},
        {"noise",
         1,
         "g_noise($0.xy * $1.xy, $2.x, $n)",
         {{"uv", 2, local_uv}, {"scale", 2, "vec4(8)"}, {"seed", 1, zero}},
         Role::Noise,
         {"octaves"}},

        {"split", own_width, "", {{"x"}}, Role::Split, {"channels"}},
        {"combine", own_width, "", {}, Role::Combine, {"parts"}},
        {"output", 4, "", {{"color", own_width}, {"alpha", 1, one}}, Role::Output},
    };
}

} // namespace

std::span<const NodeType> node_types() {
    static const std::vector<NodeType> types = make_types();
    return types;
}

const NodeType* find_node_type(std::string_view name) {
    for (const NodeType& type : node_types())
        if (reflect::same_in_any_case(type.name, name)) return &type;
    return nullptr;
}

// Where GLSL leaves a result to the driver, these functions keep away from it. Noise hashes integers, as the usual
// hash by a sine's last digits differs between cards.
std::string_view prelude() {
    return R"(
vec4 g_bound(vec4 x) { return clamp(x, -1e18, 1e18); }
vec4 g_in(vec4 x) { return g_bound(mix(x, vec4(0), isnan(x))); }
vec2 g_uv(vec4 x) { return clamp(x.xy, -65536.0, 65536.0); }
bvec4 g_zero(vec4 x) { return lessThan(abs(x), vec4(1e-18)); }
vec4 g_divide(vec4 a, vec4 b) { return mix(g_bound(a / mix(b, vec4(1), g_zero(b))), vec4(0), g_zero(b)); }
vec4 g_power(vec4 a, vec4 b) {
    vec4 size = exp2(clamp(b * log2(max(abs(a), 1e-18)), -100.0, 59.0));
    vec4 odd = vec4(equal(fract(b * 0.5), vec4(0.5))) * vec4(lessThan(a, vec4(0)));
    return mix(size * (1.0 - 2.0 * odd), vec4(g_zero(b)), g_zero(a));
}
vec4 g_angle(vec4 x) { return (fract(x * 0.159154943 + 0.5) - 0.5) * 6.28318531; }
vec4 g_atan2(vec4 y, vec4 x) {
    vec4 size = max(abs(x), abs(y));
    vec4 across = mix(g_divide(x, size), vec4(1), g_zero(size));
    return atan(g_divide(y, size), mix(across, vec4(1e-18), g_zero(across)));
}
vec4 g_smoothstep(vec4 from, vec4 to, vec4 x) {
    vec4 t = clamp(g_divide(x - from, to - from), 0.0, 1.0);
    return mix(t * t * (3.0 - 2.0 * t), step(from, x), g_zero(to - from));
}
vec4 g_rotate(vec2 uv, vec4 angle, vec2 center) {
    float turn = g_angle(angle).x;
    return g_bound((center + mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * (uv - center)).xyxy);
}
float g_lattice(vec2 at, float seed, int octave) {
    at = clamp(at, -16777216.0, 16777216.0);
    uvec2 cell = uvec2(ivec2(floor(at)));
    uint key = uint(int(floor(clamp(seed, -16777216.0, 16777216.0))) * 8 + octave);
    uvec4 h = (cell.x + uvec4(0, 1, 0, 1)) * 0x9E3779B1u + (cell.y + uvec4(0, 0, 1, 1)) * 0x85EBCA77u;
    h += (key + 1u) * 0xC2B2AE3Du;
    h = (h ^ (h >> 16)) * 0x85EBCA6Bu;
    h = (h ^ (h >> 13)) * 0xC2B2AE35u;
    vec4 corners = vec4((h ^ (h >> 16)) >> 8) / 16777216.0;
    vec2 t = fract(at);
    t = t * t * (3.0 - 2.0 * t);
    return mix(mix(corners.x, corners.y, t.x), mix(corners.z, corners.w, t.x), t.y);
}
vec4 g_noise(vec2 at, float seed, int octaves) {
    at = clamp(at, -1e18, 1e18);
    float sum = 0.0, total = 0.0, weight = 1.0;
    for (int octave = 0; octave < octaves; ++octave, at *= 2.0, weight *= 0.5) {
        sum += weight * g_lattice(at, seed, octave);
        total += weight;
    }
    return vec4(sum / total);
}
)";
}

} // namespace orrery::graph
