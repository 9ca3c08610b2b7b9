#include "pipeline/system.hpp"

#include <orrery/ecs/system_builder.hpp>

#include <cmath>

namespace orrery {
namespace {

template <class F>
void change_options(detail::System& system, const F& change) {
    detail::SystemOptions options = system.options();
    change(options);
    system.set_options(std::move(options));
}

} // namespace

Entity SystemBuilder::id() const {
    return system_->entity;
}

SystemBuilder& SystemBuilder::phase(Phase phase) {
    change_options(*system_, [&](detail::SystemOptions& options) {
        options.phase = phase;
        options.names_phase = true;
    });
    return *this;
}

SystemBuilder& SystemBuilder::before(std::string_view system) {
    return anchor(system, false);
}

SystemBuilder& SystemBuilder::after(std::string_view system) {
    return anchor(system, true);
}

SystemBuilder& SystemBuilder::anchor(std::string_view system, bool after) {
    if (system.empty()) system_->refuse("asks to stand beside a system with no name");
    if (const std::string& first = system_->options().anchor; !first.empty())
        system_->refuse("stands beside '" + first + "', so it cannot also stand beside '" + std::string(system) + "'");
    change_options(*system_, [&](detail::SystemOptions& options) {
        options.anchor = system;
        options.after_anchor = after;
    });
    return *this;
}

SystemBuilder& SystemBuilder::manual() {
    change_options(*system_, [](detail::SystemOptions& options) { options.manual = true; });
    return *this;
}

SystemBuilder& SystemBuilder::interval(double seconds) {
    if (!(seconds >= 0) || !std::isfinite(seconds))
        system_->refuse("needs an interval that is finite and 0 or more, not " + std::to_string(seconds));
    change_options(*system_, [&](detail::SystemOptions& options) { options.interval = seconds; });
    return *this;
}

SystemBuilder& SystemBuilder::every(std::uint32_t frames) {
    if (frames == 0) system_->refuse("cannot run every 0 frames");
    change_options(*system_, [&](detail::SystemOptions& options) { options.every = frames; });
    return *this;
}

SystemBuilder& SystemBuilder::add_condition(detail::SystemFunction condition) {
    system_->add_condition(std::move(condition));
    return *this;
}

SystemBuilder& SystemBuilder::multi_threaded() {
    change_options(*system_, [](detail::SystemOptions& options) { options.multi_threaded = true; });
    return *this;
}

SystemBuilder& SystemBuilder::thread_safe() {
    change_options(*system_, [](detail::SystemOptions& options) { options.thread_safe = true; });
    return *this;
}

SystemBuilder& SystemBuilder::main_thread() {
    change_options(*system_, [](detail::SystemOptions& options) { options.main_thread = true; });
    return *this;
}

} // namespace orrery
