#include <orrery/app/log.hpp>
#include <orrery/reflect/text.hpp>

#include <cstdio>
#include <mutex>
#include <utility>

namespace orrery::log {
namespace {

struct Output {
    std::mutex mutex;
    Sink sink;
};

Output& output() {
    static Output instance;
    return instance;
}

} // namespace

Sink set_sink(Sink sink) {
    const std::scoped_lock lock(output().mutex);
    return std::exchange(output().sink, std::move(sink));
}

void write(Level level, std::string_view message) {
    const char* const prefix = level == Level::Error ? "error: " : level == Level::Warning ? "warning: " : "";
    const std::string line = prefix + reflect::printable(message);
    const std::scoped_lock lock(output().mutex);
    if (output().sink)
        output().sink(level, line);
    else
        std::fprintf(stderr, "%s\n", line.c_str());
}

} // namespace orrery::log
