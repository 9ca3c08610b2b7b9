// The program for a machine with no display: it brings no module for picture, sound or the editor.
#include <orrery/cli.hpp>
#include <orrery/gameplay.hpp>

int main(int argc, char** argv) {
    return orrery::cli::main({.name = "orrery-server", .version = ORRERY_VERSION, .game = orrery::gameplay}, argc,
                             argv);
}
