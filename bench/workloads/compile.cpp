// Compiling a program with one system, with the compiler and the flags that built the benchmark.
#include "workload.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <ranges>
#include <stdexcept>

namespace bench {
namespace {

/// Returns its exit status.
int run(std::vector<std::string> command) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& argument : command) arguments.push_back(argument.data());
    arguments.push_back(nullptr);
    pid_t child = 0;
    int status = 0;
    if (posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0 ||
        waitpid(child, &status, 0) != child || !WIFEXITED(status))
        throw std::runtime_error("cannot run " + command[0]);
    return WEXITSTATUS(status);
}

// The build has linked both programs as well, and the checksum is whether this one gives the right result.
Sample compile(const std::string& program) {
    std::vector<std::string> command;
    for (const auto word : std::views::split(std::string_view(BENCH_COMPILE_COMMAND), '|'))
        if (!word.empty()) command.emplace_back(word.begin(), word.end());
    command.insert(command.end(), {"-c", BENCH_PROGRAM_SOURCES "/" + program + ".cpp", "-o", "/dev/null"});
    const double time = time_each(1'000'000'000, [&] {
        if (run(command) != 0) throw std::runtime_error(program + " does not compile");
    });
    return {time, static_cast<std::uint64_t>(run({BENCH_PROGRAMS "/" + program}))};
}

} // namespace

void add_compile(Workloads& all) {
    all.push_back({"compile", "seconds", "EnTT", 2.5, [] {
                       return Sides{[] { return compile("orrery_program"); }, [] { return compile("entt_program"); }};
                   }});
}

} // namespace bench
