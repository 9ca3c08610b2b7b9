#pragma once

#include <orrery/ecs/detail/command_buffer.hpp>
#include <orrery/ecs/detail/event_base.hpp>

#include <utility>

namespace orrery {
namespace detail {
class Mailbox;
}

/// The way in for other threads, such as a server's network thread. `world.inbox()` gives one; it can be copied, used
/// from any thread, and kept after the world is gone.
///
/// The work is done at the start of the next frame, on the main thread, in the order in which it came.
class Inbox {
public:
    explicit Inbox(detail::Mailbox& mailbox);
    Inbox(const Inbox& other) : Inbox(*other.mailbox_) {}
    Inbox& operator=(Inbox other) noexcept {
        std::swap(mailbox_, other.mailbox_);
        return *this;
    }
    ~Inbox();

    /// Queues a call of `work(World&)`. False if the world is gone. A recording cannot hold it, as it can an event.
    template <class F>
    bool post(F work) const {
        static constexpr detail::ClosureType type{[](void* erased, World& world) { (*static_cast<F*>(erased))(world); },
                                                  [](void* erased) { delete static_cast<F*>(erased); }};
        return post(type, new F(std::move(work)), nullptr);
    }
    /// Queues the publishing of an event.
    template <class E>
    bool publish(E event) const {
        static constexpr detail::ClosureType type{
            [](void* erased, auto& world) -> void { world.publish(std::move(*static_cast<E*>(erased))); },
            [](void* erased) { delete static_cast<E*>(erased); }};
        return post(type, new E(std::move(event)), &detail::event_type<E>);
    }

private:
    bool post(const detail::ClosureType& type, void* closure, const detail::EventType* event) const;

    detail::Mailbox* mailbox_; // counts its references
};

} // namespace orrery
