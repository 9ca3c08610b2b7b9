#pragma once

#include <orrery/app/log.hpp>

namespace orrery::log {

/// Sends the process's log to a sink while it lives, and then back to the one before. They must end in the reverse
/// order of their making. As a member, put it after all that its sink uses.
class ScopedSink {
public:
    explicit ScopedSink(Sink sink) : before_(set_sink(std::move(sink))) {}
    ScopedSink(const ScopedSink&) = delete;
    ScopedSink& operator=(const ScopedSink&) = delete;
    ~ScopedSink() { set_sink(std::move(before_)); }

private:
    Sink before_;
};

/// A sink that drops every line.
inline void silence(Level /*level*/, std::string_view /*line*/) {}

} // namespace orrery::log
