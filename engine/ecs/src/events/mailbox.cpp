#include "events/mailbox.hpp"

#include "pipeline/failure.hpp"
#include "pipeline/runtime.hpp"
#include "storage/first_error.hpp"

#include <orrery/ecs/world.hpp>

#include <utility>

namespace orrery {
namespace detail {

bool Mailbox::post(const ClosureType& type, void* closure, const EventType* event) {
    Work work{type.call, {closure, type.destroy}, event};
    const std::scoped_lock lock(mutex_);
    if (closed_) return false;
    queue_.push_back(std::move(work));
    has_work_ = true;
    return true;
}

std::vector<Mailbox::Work> Mailbox::take() {
    const std::scoped_lock lock(mutex_);
    has_work_ = false;
    return std::exchange(queue_, {});
}

void Mailbox::do_work(World& world, bool with_events) {
    Runtime& runtime = world.runtime();
    FirstError error;
    for (const Work& work : take()) {
        if (work.event && !with_events) continue;
        try {
            for (FrameObserver* observer : runtime.observers) {
                if (work.event)
                    observer->handed_in(runtime.events.channel(world.database(), *work.event)->slot()->name,
                                        work.closure.get());
                else
                    observer->handed_in({}, nullptr);
            }
            as_step(
                runtime.probes, [] { return ProbeStep{ProbeStep::Kind::Inbox}; },
                [&] { work.call(work.closure.get(), world); });
        } catch (...) {
            error.keep(with_context("work from the inbox"));
        }
    }
    error.raise();
}

void Mailbox::close() {
    {
        const std::scoped_lock lock(mutex_);
        closed_ = true;
    }
    take();
}

} // namespace detail

Inbox::Inbox(detail::Mailbox& mailbox) : mailbox_(&mailbox) {
    ++mailbox_->references;
}

Inbox::~Inbox() {
    if (--mailbox_->references == 0) delete mailbox_;
}

bool Inbox::post(const detail::ClosureType& type, void* closure, const detail::EventType* event) const {
    return mailbox_->post(type, closure, event);
}

} // namespace orrery
