#pragma once

#include <orrery/scene/component_bag.hpp>

#include <string>
#include <vector>

namespace orrery {

class App;

/// Changes its entity in the frame where `remaining` reaches 0: it removes itself, then `remove`, and then sets `add`,
/// which may hold the next Delay.
struct Delay {
    float remaining = 0;
    ComponentBag add{};
    /// Keys of components.
    std::vector<std::string> remove{};
    /// The seconds counted off so far.
    double passed = 0;
    /// What rounding took from `remaining`: see seconds.hpp.
    float carry = 0;

    static void describe(reflect::Describe<Delay>& type);
};

/// Registers `delay`, and adds `Delay` to OnUpdate. What falls due is applied at the next sync point.
void delay_system(App& app);

} // namespace orrery
