#pragma once

#include <orrery/app/app.hpp>
#include <orrery/app/realtime.hpp>
#include <orrery/app/windowed.hpp>
#include <orrery/cli.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <expected>
#include <filesystem>
#include <optional>
#include <ostream>

namespace orrery::cli {

/// A fault in the command line, as opposed to the content that it names.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct RunOptions {
    /// Empty to load nothing.
    std::string path;
    /// Whether the command is `serve`.
    bool real_time = false;
    double rate = RealtimeOptions().rate;
    double status_interval = RealtimeOptions().status_interval;
    bool headless = false;
    bool strict = false;
    bool debug = false;
    std::optional<std::uint64_t> frames;
    std::optional<double> dt;
    std::optional<unsigned> threads;
    std::optional<std::uint64_t> seed;
    std::vector<std::string> disabled;
    std::optional<ScreenSize> size;
    /// Empty for none.
    std::string input;
    std::string data_folder;
    std::string load;
    std::string replay;
    std::string record;
    /// Empty for none, and `-` for standard output.
    std::string dump;
    std::string trace;
    std::string screenshot;
    std::string audio_out;
    std::string save;
    /// In real seconds.
    std::optional<double> save_every;
};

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

std::string systems_text(App& app);
std::string systems_json(App& app);
std::string systems_dot(App& app);

std::string components_text(const App& app);
std::string components_markdown(const App& app);
std::string scene_schema(const Catalog& catalog);
/// Of a type with a `dump` of its own, whether that is still an object of its fields.
bool dumps_its_fields(const reflect::Type& type);

std::string commands_markdown(App& app);
std::string lua_annotations(App& app);
std::string typescript_declarations(App& app);

/// Shows the first errors and warnings of a load, and says how many more there are.
void print_briefly(const Diagnostics& diagnostics, const Console& console,
                   std::string_view advice = "; the command `check` lists them all");

/// `.png` for `Shot.PNG`.
std::string lower_extension(const std::string& file);

} // namespace orrery::cli
