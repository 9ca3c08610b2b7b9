#include <orrery/cli.hpp>

#include <unistd.h>

#include <csignal>
#include <iostream>
#include <vector>

namespace orrery::cli {

int main(const Program& program, int argc, const char* const* argv) {
    // A closed pipe or a file-size limit is then a failed write, which is reported, and the other outputs are written.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    const std::vector<std::string> arguments(argv + (argc > 0), argv + argc);
    return execute(program, arguments, {std::cout, std::cerr, isatty(STDERR_FILENO) == 1});
}

} // namespace orrery::cli
