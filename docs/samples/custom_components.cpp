#include <orrery/app.hpp>
#include <orrery/ecs/dynamic_tracked_set.hpp>
#include <orrery/scene.hpp>

using namespace orrery;

void leak(App& app) {
    const ComponentEntry& fuel = *app.catalog().find("Fuel");
    const reflect::Field& litres = *fuel.type->find("litres");
    const DynamicTerm terms[] = {{fuel.id, Presence::Required, Access::Write}};
    DynamicQuery(app.world(), terms).each([&](const DynamicQuery::Rows& rows) {
        auto* const column = static_cast<std::byte*>(rows.value(0));
        for (std::size_t row = 0; row < rows.size(); ++row)
            *static_cast<float*>(litres.in(column + row * fuel.type->size)) -= 1;
    });
}

int main() {
    App app;
    const Project project{.component_definitions = {{"Fuel", {{"litres", FieldType::Float, 40}}}}};
    const auto scene = JsonDocument::parse(R"({"entities": [{"components": {"Fuel": {}}}]})", "car.scene");
    if (!define_components(app, project).empty() || !scene || !load_scene(app, *scene)) return 1;

    const DynamicTerm terms[] = {{app.catalog().find("Fuel")->id}};
    DynamicTrackedSet tanks(app.world(), terms);
    tanks.apply();
    leak(app);
    tanks.apply();
    const std::span<const Entity> leaking = tanks.changed();
    return leaking.size() == 1 && dump(app).contains("39") ? 0 : 1;
}
