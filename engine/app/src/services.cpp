// The life cycle of an App's services. Any step may add a service, so the loops here go by index.
#include "service_entry.hpp"

#include <orrery/app/app.hpp>
#include <orrery/app/log.hpp>

#include <span>

namespace orrery {
namespace {

using detail::ServiceEntry;
using Stage = ServiceEntry::Stage;

void log_all(std::span<const std::exception_ptr> failures) {
    for (const std::exception_ptr& failure : failures) log::write(log::Level::Error, message_of(failure));
}

class UnderWay {
public:
    explicit UnderWay(unsigned& count) : count_(&++count) {}
    UnderWay(const UnderWay&) = delete;
    ~UnderWay() { --*count_; }

private:
    unsigned* count_;
};

void take_step(ServiceEntry& entry, void (Service::*step)(), const char* verb) {
    try {
        (*entry.service.*step)();
    } catch (...) {
        std::throw_with_nested(
            Error("service '" + entry.name + "' failed to " + verb + ": " + message_of(std::current_exception())));
    }
}

/// The entry is off the list before its service is destroyed, so a destructor finds only whole services.
void destroy_last(std::vector<std::unique_ptr<ServiceEntry>>& entries) {
    const std::unique_ptr<ServiceEntry> last = std::move(entries.back());
    entries.pop_back();
}

} // namespace

Services::Services(App& app) : app_(&app) {}

Services::~Services() {
    log_all(bring_down(0));
    state_ = State::Stopping;
    while (!entries_.empty()) destroy_last(entries_);
}

void Services::add(std::string_view name, std::unique_ptr<Service> service) {
    if (state_ == State::Stopping)
        throw Error("cannot add the service '" + std::string(name) + "' while services are being stopped");

    World& world = app_->world();
    const auto tick = [this, added = service.get()](World&, Dt dt) { update(*added->entry_, dt); };
    const std::size_t place = entries_.size();
    entries_.push_back(std::make_unique<ServiceEntry>(app_, std::string(name), world.system(name, tick), Stage::Down,
                                                      std::move(service)));
    entries_.back()->service->entry_ = entries_.back().get();
    if (!running()) return;

    try {
        bring_up(place);
    } catch (...) {
        // Those behind it are the ones that it added, and they may point to it.
        log_all(bring_down(place));
        while (entries_.size() > place) {
            world.despawn(entries_.back()->system);
            destroy_last(entries_);
        }
        throw;
    }
}

void Services::start() {
    if (running()) return;
    state_ = State::Running;
    try {
        bring_up(0);
    } catch (...) {
        log_all(bring_down(0));
        state_ = State::Stopped;
        throw;
    }
}

void Services::stop() {
    if (!running()) return;
    if (steps_under_way_ != 0) throw Error("the services cannot be stopped from inside one of them");
    const std::vector<std::exception_ptr> failures = bring_down(0);
    state_ = State::Stopped;
    if (failures.empty()) return;
    log_all(std::span(failures).subspan(1));
    std::rethrow_exception(failures.front());
}

void Services::update(ServiceEntry& entry, Dt dt) {
    if (state_ == State::New)
        throw Error("the services were never started: use run_headless or run_realtime, or call services().start()");
    if (entry.stage != Stage::Started) return;
    const UnderWay guard(steps_under_way_);
    entry.service->update(dt);
}

void Services::bring_up(std::size_t first) {
    const UnderWay guard(steps_under_way_);
    // One that is added meanwhile is initialized by its own add(), and starts here in its turn.
    const bool nested = std::exchange(initializing_, true);
    try {
        for (std::size_t i = first, end = entries_.size(); i < end; ++i) {
            take_step(*entries_[i], &Service::initialize, "initialize");
            entries_[i]->stage = Stage::Initialized;
        }
    } catch (...) {
        initializing_ = nested;
        throw;
    }
    initializing_ = nested;
    if (nested) return;
    for (std::size_t i = first, end = entries_.size(); i < end; ++i) {
        take_step(*entries_[i], &Service::start, "start");
        entries_[i]->stage = Stage::Started;
    }
}

std::vector<std::exception_ptr> Services::bring_down(std::size_t first) {
    const UnderWay guard(steps_under_way_);
    const State before = std::exchange(state_, State::Stopping);
    std::vector<std::exception_ptr> failures;
    const auto undo = [&](Stage from, Stage to, void (Service::*step)(), const char* verb) {
        for (std::size_t i = entries_.size(); i-- > first;) {
            if (entries_[i]->stage != from) continue;
            entries_[i]->stage = to;
            try {
                take_step(*entries_[i], step, verb);
            } catch (...) {
                failures.push_back(std::current_exception());
            }
        }
    };
    undo(Stage::Started, Stage::Initialized, &Service::stop, "stop");
    undo(Stage::Initialized, Stage::Down, &Service::terminate, "terminate");
    state_ = before;
    return failures;
}

void* Services::find(void* (*as)(Service&), const Service* except) const {
    for (const auto& entry : entries_)
        if (void* const found = entry->service.get() == except ? nullptr : as(*entry->service)) return found;
    return nullptr;
}

void Services::throw_missing(std::string_view asker, std::string_view type) {
    throw Error("'" + std::string(asker) + "' requires a service of type " + std::string(type) + ", and there is none");
}

std::vector<Service*> Services::all() const {
    std::vector<Service*> services;
    services.reserve(entries_.size());
    for (const auto& entry : entries_) services.push_back(entry->service.get());
    return services;
}

} // namespace orrery
