#pragma once

#include <orrery/ecs/workers.hpp>

#include <algorithm>
#include <charconv>
#include <expected>
#include <format>
#include <optional>
#include <span>

namespace arena {

inline constexpr const char* usage = R"(usage: arena [OPTIONS]
  --bots N      how many play at once (100)
  --ticks N     stops after that many, and not only on Ctrl-C
  --rate N      ticks a second (60); 0 is --fast
  --fast        does not sleep between ticks
  --threads N   (one for each core)
  --seed N      (0)
  --status N    ticks between reports (300, or with --fast 100000)
  --record FILE writes the joins and each tick's hash
  --replay FILE plays those again, given the same --bots
)";

struct Options {
    std::optional<std::uint64_t> bots, ticks, rate, threads, seed, status;
    std::string record, replay;
    bool fast = false;
    bool help = false;
};

inline std::expected<Options, std::string> parse(std::span<char*> args) {
    struct Flag {
        std::string_view name;
        std::optional<std::uint64_t> Options::* value;
        std::uint64_t low, high;
    };
    static constexpr Flag flags[] = {
        {"--bots", &Options::bots, 0, 1'000'000},  {"--ticks", &Options::ticks, 0, UINT64_MAX},
        {"--rate", &Options::rate, 0, 100'000},    {"--threads", &Options::threads, 1, orrery::max_threads},
        {"--seed", &Options::seed, 0, UINT64_MAX}, {"--status", &Options::status, 1, 10'000'000}};

    Options options;
    for (std::size_t i = 0; i < args.size(); ++i) {
        const std::string_view name = args[i];
        if (name == "--fast" || name == "--help") {
            (name == "--fast" ? options.fast : options.help) = true;
            continue;
        }
        if (name == "--record" || name == "--replay") {
            ++i;
            if (i == args.size() || !*args[i]) return std::unexpected(std::format("{} expects a file", name));
            (name == "--record" ? options.record : options.replay) = args[i];
            continue;
        }
        const Flag* const flag = std::ranges::find(flags, name, &Flag::name);
        if (flag == std::end(flags)) return std::unexpected(std::format("unknown option {:?}", name));
        const std::string_view text = ++i < args.size() ? args[i] : "";
        std::uint64_t number = 0;
        const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
        if (error != std::errc() || end != text.end() || number < flag->low || number > flag->high)
            return std::unexpected(
                std::format("{} expects a whole number from {} to {}, not {:?}", name, flag->low, flag->high, text));
        options.*flag->value = number;
    }
    if (options.rate == 0) options.fast = true, options.rate.reset();
    return options;
}

} // namespace arena
