#include "pipeline/system_list.hpp"

#include <orrery/ecs/error.hpp>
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

SystemBuilder::SystemBuilder(detail::System& system)
    : list_(&system.siblings()), serial_(system.serial), entity_(system.entity) {}

detail::System& SystemBuilder::system() const {
    detail::System* const found = list_->find(serial_);
    if (!found) throw Error("cannot set an option of a system that has been removed");
    return *found;
}

SystemBuilder& SystemBuilder::phase(Phase phase) {
    change_options(system(), [&](detail::SystemOptions& options) {
        options.phase = phase;
        options.names_phase = true;
    });
    return *this;
}

SystemBuilder& SystemBuilder::before(std::string_view other) {
    return anchor(other, false);
}

SystemBuilder& SystemBuilder::after(std::string_view other) {
    return anchor(other, true);
}

SystemBuilder& SystemBuilder::anchor(std::string_view other, bool after) {
    if (other.empty()) system().refuse("asks to stand beside a system with no name");
    if (const std::string& first = system().options().anchor; !first.empty())
        system().refuse("stands beside '" + first + "', so it cannot also stand beside '" + std::string(other) + "'");
    change_options(system(), [&](detail::SystemOptions& options) {
        options.anchor = other;
        options.after_anchor = after;
    });
    return *this;
}

SystemBuilder& SystemBuilder::manual() {
    change_options(system(), [](detail::SystemOptions& options) { options.manual = true; });
    return *this;
}

SystemBuilder& SystemBuilder::interval(double seconds) {
    if (!(seconds >= 0) || !std::isfinite(seconds))
        system().refuse("needs an interval that is finite and 0 or more, not " + std::to_string(seconds));
    change_options(system(), [&](detail::SystemOptions& options) { options.interval = seconds; });
    return *this;
}

SystemBuilder& SystemBuilder::every(std::uint32_t frames) {
    if (frames == 0) system().refuse("cannot run every 0 frames");
    change_options(system(), [&](detail::SystemOptions& options) { options.every = frames; });
    return *this;
}

SystemBuilder& SystemBuilder::add_condition(detail::SystemFunction condition) {
    system().add_condition(std::move(condition));
    return *this;
}

SystemBuilder& SystemBuilder::filter(const Filter& filter) {
    system().add_filter(filter);
    return *this;
}

SystemBuilder& SystemBuilder::multi_threaded() {
    change_options(system(), [](detail::SystemOptions& options) { options.multi_threaded = true; });
    return *this;
}

SystemBuilder& SystemBuilder::mirrors() {
    system().owner_of_logs.clear();
    return *this;
}

SystemBuilder& SystemBuilder::thread_safe() {
    change_options(system(), [](detail::SystemOptions& options) { options.thread_safe = true; });
    return *this;
}

SystemBuilder& SystemBuilder::main_thread() {
    change_options(system(), [](detail::SystemOptions& options) { options.main_thread = true; });
    return *this;
}

} // namespace orrery
