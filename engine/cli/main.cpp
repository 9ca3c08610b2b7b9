#include <orrery/cli.hpp>
#include <orrery/gameplay.hpp>

int main(int argc, char** argv) {
    return orrery::cli::main({.name = "orrery", .version = ORRERY_VERSION, .game = orrery::gameplay}, argc, argv);
}
