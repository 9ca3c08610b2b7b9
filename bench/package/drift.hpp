// A component and its system, of which the program has one copy and the package another.
#pragma once

#include <orrery/app/app.hpp>
#include <orrery/components/transform.hpp>

namespace bench {

enum class Home { Program, Package };

template <Home home>
struct Drift {
    orrery::Vec3 velocity{0};
};

template <Home home>
void drift(orrery::App& app) {
    app.component<Drift<home>>("drift");
    app.system("Drift", [](orrery::Transform& transform, const Drift<home>& by, orrery::Dt dt) {
        transform.position += by.velocity * float{dt};
    });
}

} // namespace bench
