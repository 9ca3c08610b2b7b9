// The commands of the `orrery` program, for any program that brings its own modules.
#pragma once

#include <iosfwd>
#include <optional>
#include <span>
#include <string>

namespace orrery {
class App;
struct Desktop;
} // namespace orrery

namespace orrery::cli {

inline constexpr int exit_done = 0;
/// Bad content, or a run that failed.
inline constexpr int exit_failed = 1;
inline constexpr int exit_usage = 2;

struct Program {
    std::string name;
    std::string version;
    /// The module that each command imports into a new App.
    void (*game)(App&) = nullptr;
    /// `&orrery::desktop`, for a window, screenshots and sound. With none, the program links none of their libraries.
    const Desktop* desktop = nullptr;
    /// Makes it one game's program: commands that are given no PATH take this one, and `run` is the command when none
    /// is named. An empty path loads nothing, for a game that its module builds.
    std::optional<std::string> path{};
    /// `orrery::edit`, from the module `editor`, for the command `edit`. With none, the program links none of its
    /// libraries.
    void (*editor)(void (*game)(App&), const std::string& path) = nullptr;
};

/// An editor for a Program that does not link one: the program `orrery-editor`, in this one's folder, takes over the
/// process. It has only the built-in modules. Throws an Error if it cannot be started.
void editor_beside(void (*game)(App&), const std::string& path);

struct Console {
    /// Gets results.
    std::ostream& out;
    /// Gets warnings, errors and progress.
    std::ostream& err;
    /// Whether `err` is a terminal, on which a long run shows its progress.
    bool terminal = false;
};

/// Carries out one command line, given without the program's name, and returns the exit status.
/// `run` and `serve` take over SIGINT, SIGTERM and the log while they last, so a process makes one such call at a time.
int execute(const Program& program, std::span<const std::string> arguments, const Console& console);

/// The same on the process's own arguments and streams.
int main(const Program& program, int argc, const char* const* argv);

} // namespace orrery::cli
