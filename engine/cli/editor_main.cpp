#include <orrery/builtins.hpp>
#include <orrery/cli.hpp>
#include <orrery/editor.hpp>

#include <vector>

// `orrery edit`, as a program of its own so that `orrery` starts without the editor's libraries.
int main(int argc, char** argv) {
    using namespace orrery;
    std::vector<const char*> words{"orrery", "edit"};
    words.insert(words.end(), argv + (argc > 0), argv + argc);
    return cli::main({.name = "orrery", .version = ORRERY_VERSION, .game = builtins, .editor = edit},
                     static_cast<int>(words.size()), words.data());
}
