#pragma once

#include "gateway.hpp"
#include "mail.hpp"

#include <orrery/ecs/tracked.hpp>

namespace orrery::scripting {

/// Keeps an instance for each Script component, and calls them in the order of their entities' slots.
class Runner final : private ScriptListener {
public:
    explicit Runner(App& app);

    // The systems

    void update(double dt);
    void fixed_update(double dt);
    void late_callbacks();
    /// Catches up with the Script components that have come, gone or changed. It runs no script.
    void take_roll();

    bool reload();
    /// Variables cannot be saved, so after any restore all scripts start afresh.
    void join_snapshots();

    Gateway& gateway() { return gateway_; }
    Library& library() { return library_; }
    Mail& mail() { return mail_; }

private:
    enum class State : std::uint8_t { New, Running, Stopped };
    struct Waiting {
        const CallbackName* callback;
        reflect::Value::List arguments;
    };
    /// What a frame of updates does not look at.
    struct Details {
        std::string path;
        std::optional<ScriptLanguage> language;
        const Library::Entry* entry = nullptr;
        std::shared_ptr<Program> program;
        /// Whether it took over from an earlier instance, and has nothing in the place of its `init`.
        bool skipped_init = false;
        /// Callbacks that came before its first frame.
        std::vector<Waiting> waiting;
    };
    struct Actor : Caller {
        State state = State::New;
        bool updates = false;
        bool steps = false;
        std::unique_ptr<Details> details;
        std::unique_ptr<Instance> instance;
    };
    struct Feed {
        const CallbackName* callback;
        ScriptCallback::Feed read;
    };

    /// Calls `scripts` with structural changes held back, and then applies those.
    template <class F>
    void take_turn(const F& scripts);
    struct Saved;

    void save(Saved& saved) const;
    void restore(const Saved& saved);
    /// Adds an actor at the end, for the caller to put in order.
    void enrol(Entity entity, const Script& script);
    void listen(bool wanted);
    void start_new();
    void start(Actor& actor);
    void call_all(const CallbackName& callback, bool Actor::* wanted, double dt);
    bool call(Actor& actor, const CallbackName& callback, std::span<const ScriptValue> arguments);
    bool call_script(Actor& actor, const CallbackName& callback, std::span<const ScriptValue> arguments);
    /// Tells any probes that this script's turn has come, and lasts while the result does.
    ProbePart part_of(const Actor& actor);
    [[gnu::cold]] bool call_as_part(Actor& actor, const CallbackName& callback, std::span<const ScriptValue> arguments);
    void raise(Entity entity, std::span<const ScriptValue> arguments) override;
    void raise_callbacks();
    void deliver_events();
    void say_farewell(Entity entity);
    void renew(Actor& actor);
    [[gnu::cold]] void stop(Entity entity, const Fault& fault);

    Actor* find(Entity entity);
    const CallbackName& callback_name(std::string_view text);

    App& app_;
    World& world_;
    Gateway gateway_;
    Library library_;
    Mail mail_;
    TrackedSet<const Script> tracked_;
    /// By rising slot.
    std::vector<Actor> actors_;
    bool any_new_ = false;
    bool in_script_ = false;
    /// Whether any script has run since the start or the last restore.
    bool has_run_ = false;

    std::map<std::string, CallbackName, std::less<>> names_;
    const CallbackName& init_ = callback_name("init");
    const CallbackName& update_ = callback_name("update");
    const CallbackName& fixed_update_ = callback_name("fixed_update");
    const CallbackName& on_despawn_ = callback_name("on_despawn");
    const CallbackName& on_load_ = callback_name("on_load");
    const CallbackName* raising_ = nullptr;

    // These are there only while some entity has a script.
    std::vector<Feed> feeds_;
    std::vector<std::size_t> sources_read_;
    std::optional<EventReader<ScriptEvent>> events_;

    Subscription settling_;
    /// How many entities each line of a script has stopped.
    std::map<std::pair<std::string, std::uint32_t>, int> faults_;
};

} // namespace orrery::scripting
