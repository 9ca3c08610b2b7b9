#pragma once

#include <orrery/components/color.hpp>

#include <string>

namespace air_package {

struct Sail {
    float area = 1;
    std::string maker;
    orrery::Color color;
};

float push_on(const Sail& sail);

} // namespace air_package
