#pragma once

#include <orrery/ecs/events.hpp>
#include <orrery/ecs/inbox.hpp>
#include <orrery/ecs/store.hpp>
#include <orrery/ecs/system_builder.hpp>
#include <orrery/ecs/time.hpp>
#include <orrery/ecs/workers.hpp>

namespace orrery {

class Tracer;

namespace detail {
class Pipeline;
struct Runtime;
} // namespace detail

/// A game's data, and the systems that step it. One thread at a time may call it, and it cannot be moved.
class World : public Store {
public:
    World();
    ~World();

    // Frames

    /// Runs one frame of `dt` seconds. On any number of threads, the result is that of running the systems in order.
    ///
    /// An exception from a system ends the frame, and arrives here as a SystemError. The world stays valid: the
    /// commands of the systems before that one are applied, and the others dropped.
    void progress(double dt = 1.0 / 60);
    /// Checks the pipeline as `progress` does before a frame, and throws what it would.
    void build();
    /// The resource Time. Unlike `resource`, it may be called while systems run.
    const Time& time() const;

    // Systems

    /// Adds a system, in OnUpdate unless told otherwise. The name must be new. The parameters of `function` decide its
    /// form, and what it reads and writes.
    template <class F>
    SystemBuilder system(std::string_view name, F function) {
        return add_system(name, detail::make_system(std::move(function)));
    }
    /// The same for a plain function, which this spelling lets the compiler inline.
    template <auto function>
    SystemBuilder system(std::string_view name) {
        return system(name, detail::Inlined<function>{});
    }
    /// Adds a sync point after the systems that `phase` has so far.
    void flush(Phase phase);

    /// Adds a phase that runs right after another, and only when that does: after its older siblings, and before the
    /// next built-in phase.
    Phase phase(std::string_view name, Phase after);
    Phase phase(std::string_view name, std::string_view after);

    /// Calls a module's function, unless it was imported before.
    void import(void (*module)(World&));

    /// Null if there is none of that name. To remove a system, despawn it.
    Entity find_system(std::string_view name) const;
    Phase find_phase(std::string_view name) const;
    /// For a system or a phase. It takes effect at once.
    void enable(Entity entity, bool enabled = true);
    void disable(Entity entity) { enable(entity, false); }
    bool enabled(Entity entity) const;
    /// Runs one system now, even if it is disabled or not due, and applies its commands. Its Dt is `dt`.
    void run(Entity system, double dt = 0);

    /// False where `run` would be refused: in a loop over a query, while systems overlap, or while this one is running
    /// or has commands that wait for a sync point.
    bool can_run(Entity system) const;

    /// Throws if it is no system of this world.
    SystemInfo inspect(Entity system);
    /// The systems and sync points of a frame, in order. Manual systems are not among them.
    std::vector<PipelineStep> pipeline();

    // Events

    /// Gives an event to every reader of its type. Callbacks get it at once, or during a frame at the next sync point.
    template <class E>
    void publish(E event) {
        publish(detail::event_type<E>, &event);
    }
    /// Calls `callback(const E&)` on the main thread for each later event, in order. It may change the world.
    template <class E, class F>
    Subscription subscribe(F callback) {
        const auto call = [](void* erased, void* event) {
            (*static_cast<F*>(erased))(detail::value_at<const E>(event, 0));
        };
        return subscribe(detail::event_type<E>,
                         {new F(std::move(callback)), call, [](void* erased) { delete static_cast<F*>(erased); }});
    }
    /// What messages and listings call the event, in place of its type's name.
    template <class E>
    void name_event(std::string_view name) {
        name_event(detail::event_type<E>, name);
    }
    /// Those that some reader has yet to get: state that the next frame depends on.
    template <class E>
    Events<E> unread_events() const {
        return Events<E>(unread_events(detail::event_type<E>));
    }
    /// The way in for other threads.
    Inbox inbox() const;

    // Threads

    /// How many run a frame, the caller's included: from 1 to `max_threads`. At first, as many as there are cores.
    void set_threads(unsigned count);
    unsigned threads() const;
    /// The least work worth handing to another thread: 20 microseconds at first. With 0, all work is shared out.
    void set_grain(double seconds);
    Workers workers() { return Workers(*this); }
    /// Reports each system's time on each thread to `tracer`, until it is replaced or null.
    void set_tracer(Tracer* tracer);
    Tracer* tracer() const;

    // Repeatable runs

    /// Keys every Random. 0 at first.
    void set_seed(std::uint64_t seed);
    std::uint64_t seed() const;
    /// Covers all that decides the future except the values of a game's components and resources: ids and the ids to
    /// come, the order of rows, who has which component, names, the hierarchy, time, the seed and systems' intervals.
    std::uint64_t structure_hash() const;

    /// For the engine's own parts, and no promise to anyone else.
    detail::Runtime& runtime() const;

private:
    SystemBuilder add_system(std::string_view name, detail::SystemFunction function);
    void publish(const detail::EventType& type, void* event);
    Subscription subscribe(const detail::EventType& type, const detail::Callback& callback);
    void name_event(const detail::EventType& type, std::string_view name);
    detail::EventRange unread_events(const detail::EventType& type) const;

    detail::Pipeline* pipeline_; // owned
};

} // namespace orrery
