#include <orrery/builtins.hpp>
#include <orrery/cli.hpp>
#include <orrery/desktop.hpp>

int main(int argc, char** argv) {
    using namespace orrery;
    return cli::main({.name = "orrery",
                      .version = ORRERY_VERSION,
                      .game = builtins,
                      .desktop = &desktop,
                      .editor = cli::editor_beside},
                     argc, argv);
}
