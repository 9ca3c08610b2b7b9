#pragma once

#include <orrery/app/app.hpp>
#include <orrery/app/realtime.hpp>
#include <orrery/cli.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <optional>
#include <ostream>

namespace orrery::cli {

/// A fault in the command line, as opposed to the content that it names.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct RunOptions {
    std::string path;
    /// Whether the command is `serve`.
    bool real_time = false;
    double rate = RealtimeOptions().rate;
    double status_interval = RealtimeOptions().status_interval;
    bool headless = false;
    bool strict = false;
    std::optional<std::uint64_t> frames;
    std::optional<double> dt;
    std::optional<unsigned> threads;
    std::uint64_t seed = 0;
    std::vector<std::string> disabled;
    /// Empty for none, and `-` for standard output.
    std::string dump;
    std::string trace;
};

int run(App& app, const RunOptions& options, const Console& console);
int check(App& app, const std::string& path, const Console& console);

std::string systems_text(App& app);
std::string systems_json(App& app);
std::string systems_dot(App& app);

std::string components_text(const App& app);
std::string components_markdown(const App& app);
std::string scene_schema(const Catalog& catalog);

/// Shows the first errors and warnings of a load, and says how many more there are.
void print_briefly(const Diagnostics& diagnostics, const Console& console);

/// `1 frame`, `2 frames`.
inline std::string counted(std::uint64_t count, const char* one, const char* many) {
    return std::to_string(count) + ' ' + (count == 1 ? one : many);
}

} // namespace orrery::cli
