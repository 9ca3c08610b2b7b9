#include <orrery/reflect.hpp>
#include <orrery/scene.hpp>

using namespace orrery;

struct Health {
    float current = 100, max = 100;
};

enum class Aim { Nearest, Weakest };

struct Turret {
    float range = 300;
    Aim aim = Aim::Nearest;
    Entity target;
    float heat = 0;

    static void describe(reflect::Describe<Turret>& type) {
        type.category("Combat").doc("Shoots at what comes near.");
        type.field(&Turret::range).range(0, 5000).formerly("reach").doc("In pixels.");
        type.field(&Turret::target).reported();
        type.field(&Turret::heat).hidden();
        type.computed("idle", [](const Turret& turret) { return !turret.target; });
    }
};

void combat(App& app) {
    app.component<Health>("health");
    app.component<Turret>("turret");
}

int main() {
    App app;
    app.import(combat);

    Turret turret;
    reflect::Decoder decoder;
    decoder.read(turret, reflect::Value::Members{{"reach", 50}, {"aim", "weakest"}});
    const reflect::Value shown = reflect::Encoder().write(turret);

    reflect::TypeBuilder fuel("Fuel");
    fuel.field("litres", reflect::type_of<float>(), 40).range(0);
    app.define_component(fuel.build());

    const bool right = to_json(shown, 0) == R"({"range": 50.0, "aim": "Weakest", "target": null, "idle": true})";
    return right && decoder.problems.empty() && app.catalog().find("Fuel") ? 0 : 1;
}
