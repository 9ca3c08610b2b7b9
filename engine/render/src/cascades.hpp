#pragma once

#include "camera.hpp"

namespace orrery::render {

/// The main light's shadow maps, each of which covers a farther and wider slice of the view than the last.
struct Cascades {
    static constexpr std::uint32_t count = 4;
    /// The depth in the view at which each ends.
    static constexpr std::array<float, count> ends{6, 18, 54, 160};
    /// The share of each, at its far end, over which it gives way to the next. shaders/shadow.glsl has it too.
    static constexpr float overlap = 0.15F;

    /// The depth from which a cascade is read.
    static constexpr float start(std::uint32_t index) { return index == 0 ? 0 : ends[index - 1] * (1 - overlap); }

    Cascades() = default;
    Cascades(const Camera& camera, Vec3 light_direction, std::uint32_t map_size);

    /// A rotation, after which the light travels along +Z.
    Mat4 to_light{1};
    /// From there to each map's unit cube: an offset, and in w a scale.
    std::array<Vec4, count> placements{};
    /// Where the things that shade each may be. It is open towards the light.
    std::array<Volume, count> casters{};
};

} // namespace orrery::render
