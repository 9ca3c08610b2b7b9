// Messages for whoever runs the game. Any thread may log; lines are never mixed, but their order is not repeatable.
#pragma once

#include <cstdint>
#include <format>
#include <functional>
#include <string_view>

namespace orrery::log {

enum class Level : std::uint8_t { Info, Warning, Error };

/// Gets each line, with its level's prefix and without a line end, from one thread at a time. It must not log.
using Sink = std::function<void(Level level, std::string_view line)>;

/// Sends the process's log to `sink`, or with an empty one to standard error. Returns the one before.
/// <orrery/app/scoped_sink.hpp> puts that back by itself.
Sink set_sink(Sink sink);

/// Logs one line. Control characters are escaped, so a player's text cannot forge a line or drive the terminal.
void write(Level level, std::string_view message);

template <class... Args>
void info(std::format_string<Args...> format, Args&&... args) {
    write(Level::Info, std::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void warning(std::format_string<Args...> format, Args&&... args) {
    write(Level::Warning, std::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void error(std::format_string<Args...> format, Args&&... args) {
    write(Level::Error, std::format(format, std::forward<Args>(args)...));
}

} // namespace orrery::log
