// One function for each command. Each returns the exit status.
#pragma once

#include "run/options.hpp"
#include "usage_error.hpp"

#include <orrery/app/app.hpp>
#include <orrery/cli.hpp>
#include <orrery/desktop/interface.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <expected>
#include <filesystem>
#include <optional>
#include <ostream>

namespace orrery::cli {

/// What `explain` is asked. Each may be empty.
struct Question {
    std::string entity;
    std::string component;
    std::string system;
};

struct PackOptions {
    std::string out;
    /// Patterns as a shell has them, for a name or for a path from the project's folder.
    std::vector<std::string> excluded;
    bool without_software_driver = false;
};

/// Runs the game headless, and answers.
int explain(App& app, RunOptions options, const Question& question, const Console& console);
/// `desktop` may be null.
int run(App& app, const Desktop* desktop, const RunOptions& options, const Console& console);
int check(App& app, const Desktop* desktop, const std::string& path, const Console& console);
int inspect(const Desktop* desktop, const std::string& file, const Console& console);
int diff(const std::string& first, const std::string& second, const Console& console);
int build(App& app, const std::string& path, bool test, const Console& console);
/// Packs the running program with the game at `path`, or with an empty path alone.
int pack(App& app, const Program& program, const std::string& path, const PackOptions& options, const Console& console);
int new_game(App& app, const std::string& folder, const std::string& language, const Console& console);
/// For the game at `path`, which is loaded. With no `out`, they go beside its project file.
int write_definitions(App& app, const std::string& path, const std::string& out, const Console& console);
/// With no `name`, the package is named after the folder.
int new_package(const std::string& folder, const std::string& name, const Console& console);

/// Reads a sound and, if the program has a decoder, decodes all of it.
std::expected<SoundClip, Diagnostic> examine_sound(const Desktop* desktop, const std::filesystem::path& file);

} // namespace orrery::cli
