#pragma once

#include <orrery/app/scoped_sink.hpp>

#include <string>
#include <vector>

/// Collects what is logged while it exists.
class LogLines {
public:
    std::vector<std::string> lines;

private:
    orrery::log::ScopedSink sink_{[this](orrery::log::Level, std::string_view line) { lines.emplace_back(line); }};
};
