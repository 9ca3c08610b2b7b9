#include <orrery/app/app.hpp>
#include <orrery/components.hpp>
#include <orrery/components/material.hpp>
#include <orrery/components/sprite.hpp>
#include <orrery/components/text.hpp>

namespace orrery {

void components_2d(App& app) {
    app.import(core_components);
    app.component<Sprite>("sprite");
    app.component<Text>("text");
    app.component<Material2D>("material");
}

} // namespace orrery
