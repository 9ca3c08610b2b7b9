#pragma once

#include <orrery/app/realtime.hpp>
#include <orrery/app/screen_size.hpp>

#include <optional>
#include <string>
#include <vector>

namespace orrery::cli {

/// What the command line says to `run`, `serve` and `explain`.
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

} // namespace orrery::cli
