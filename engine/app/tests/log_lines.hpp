#pragma once

#include <orrery/app/log.hpp>

#include <string>
#include <vector>

/// Collects what is logged while it exists.
class LogLines {
public:
    LogLines() = default;
    LogLines(const LogLines&) = delete;
    ~LogLines() { orrery::log::set_sink(before_); }

    std::vector<std::string> lines;

private:
    orrery::log::Sink before_ =
        orrery::log::set_sink([this](orrery::log::Level, std::string_view line) { lines.emplace_back(line); });
};
