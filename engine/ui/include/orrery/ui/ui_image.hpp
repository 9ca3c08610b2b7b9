#pragma once

#include <orrery/components/color.hpp>
#include <orrery/components/math.hpp>

#include <string>

namespace orrery {

/// Stretches an image over its UiElement. The fields are as in a Sprite.
struct UiImage {
    std::string texture_id{};
    std::string region{};
    Vec4 uv_rect{0, 0, 1, 1};
    Color color{};

    static void describe(reflect::Describe<UiImage>& type);
};

} // namespace orrery
