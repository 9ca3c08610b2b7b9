// The program for a machine with no display: it brings no module for picture, sound or the editor.
#include <orrery/builtins.hpp>
#include <orrery/cli.hpp>

int main(int argc, char** argv) {
    using namespace orrery;
    return cli::main({.name = "orrery-server", .version = ORRERY_VERSION, .game = builtins}, argc, argv);
}
