#include <orrery/builtins.hpp>
#include <orrery/cli.hpp>
#include <orrery/components/transform.hpp>
#include <orrery/desktop.hpp>
#include <orrery/view.hpp>

using namespace orrery;

void game(App& app) {
    app.import(builtins);
    app.world().spawn(Transform{}, Mesh3D{}, Camera3D{});
}

int main(int argc, char** argv) {
    return cli::main({.name = "cube", .version = "1.0", .game = game, .desktop = &desktop, .path = ""}, argc, argv);
}
