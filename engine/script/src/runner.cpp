#include "runner.hpp"

#include <orrery/app/classic_locale.hpp>
#include <orrery/app/log.hpp>

#include <algorithm>

namespace orrery::scripting {
namespace {

/// Asks for the next sync point, when `on_despawn` has queued changes in the middle of another system's.
struct ScriptChangesWait {};

/// One mistake in a script that thousands share should not bury the log.
constexpr int most_reports_a_line = 10;

class Flag {
public:
    explicit Flag(bool& flag) : flag_(flag) { flag_ = true; }
    Flag(const Flag&) = delete;
    ~Flag() { flag_ = false; }

private:
    bool& flag_;
};

} // namespace

Runner::Runner(App& app)
    : app_(app),
      world_(app.world()),
      gateway_(app, library_, [this](Entity entity, const Fault& fault) { stop(entity, fault); }),
      library_(app, gateway_),
      mail_(world_),
      tracked_(world_, {}, "Scripts") {
    before_despawn(world_, world_.component<Script>(), [this](Entity entity) { say_farewell(entity); });
}

template <class F>
void Runner::take_turn(const F& scripts) {
    take_roll();
    if (!actors_.empty()) {
        const Deferral::Hold held = gateway_.hold();
        const Flag running(in_script_);
        const ClassicLocale classic; // Lua prints numbers, changes case and orders texts by the locale
        scripts();
    }
    if (gateway_.has_changes()) gateway_.apply_changes();
}

void Runner::update(double dt) {
    take_turn([&] {
        start_new();
        raise_callbacks();
        deliver_events();
        call_all(update_, &Actor::updates, dt);
        deliver_events();
    });
}

void Runner::fixed_update(double dt) {
    take_turn([&] {
        raise_callbacks();
        call_all(fixed_update_, &Actor::steps, dt);
        deliver_events();
    });
}

void Runner::late_callbacks() {
    take_turn([&] {
        raise_callbacks();
        deliver_events();
    });
}

void Runner::take_roll() {
    tracked_.apply();
    if (const std::span<const Entity> gone = tracked_.removed_entities(); !gone.empty()) {
        for (const Entity entity : gone) {
            Actor& actor = *find(entity);
            actor.instance.reset();
            actor.details.reset();
        }
        std::erase_if(actors_, [](const Actor& actor) { return !actor.details; });
        mail_.invalidate();
    }
    for (const auto [entity, script] : tracked_.changed()) {
        Actor& actor = *find(entity);
        mail_.invalidate();
        const bool same_file = script.source_path == actor.details->path && script.language == actor.details->language;
        // A component that is no longer `started` has been replaced by a new one.
        if (same_file && (script.started || actor.state != State::Running)) continue;
        if (!same_file && script.started) {
            Script& written = world_.get<Script>(entity);
            written.started = false;
            written.subscriptions.clear();
        }
        renew(actor);
        *actor.details = {script.source_path, script.language};
    }
    if (const auto added = tracked_.added(); !added.empty()) {
        const std::ptrdiff_t old = std::ssize(actors_);
        for (const auto [entity, script] : added) enrol(entity, script);
        std::ranges::inplace_merge(actors_, actors_.begin() + old, {}, &Actor::entity);
        any_new_ = true;
        mail_.invalidate();
    }
    listen(!actors_.empty());
}

void Runner::enrol(Entity entity, const Script& script) {
    actors_.push_back(
        {{entity}, State::New, false, false, std::make_unique<Details>(script.source_path, script.language)});
}

void Runner::listen(bool wanted) {
    if (!wanted) {
        feeds_.clear();
        sources_read_.clear();
        events_.reset();
        return;
    }
    if (!events_) {
        events_.emplace(world_);
        settling_ = world_.subscribe<ScriptChangesWait>([this](const ScriptChangesWait&) { gateway_.apply_changes(); });
    }
    const std::deque<ScriptCallback>& callbacks = world_.resource<ScriptApi>().callbacks();
    sources_read_.resize(callbacks.size());
    for (std::size_t i = 0; i < callbacks.size(); ++i)
        for (std::size_t& read = sources_read_[i]; read < callbacks[i].sources.size(); ++read)
            feeds_.push_back({&callback_name(callbacks[i].name), callbacks[i].sources[read](app_)});
}

void Runner::start_new() {
    if (!std::exchange(any_new_, false)) return;
    for (Actor& actor : actors_)
        if (actor.state == State::New) start(actor);
    for (Actor& actor : actors_) {
        for (const auto& [callback, kept] : std::exchange(actor.details->waiting, {})) {
            std::vector<ScriptValue> arguments;
            for (const reflect::Value& each : kept) arguments.push_back(ScriptValue::view(each));
            if (actor.state == State::Running) call(actor, *callback, arguments);
        }
    }
}

void Runner::start(Actor& actor) {
    Details& details = *actor.details;
    actor.state = State::Stopped;
    details.skipped_init = false;
    Library::Entry* entry = nullptr;
    try {
        details.entry = entry = library_.find(details.path, details.language);
    } catch (const Error& error) {
        return stop(actor.entity, {details.path, 0, error.what()});
    }
    if (!entry) return;
    if (!entry->program) {
        if (entry->fault) stop(actor.entity, *std::exchange(entry->fault, std::nullopt));
        return;
    }

    has_run_ = true;
    details.program = entry->program;
    actor.language = entry->language;
    actor.updates = details.program->may_define(update_);
    actor.steps = details.program->may_define(fixed_update_);
    const ProbePart part = part_of(actor);
    gateway_.begin(actor);
    std::expected<std::unique_ptr<Instance>, Fault> instance = details.program->instantiate();
    if (!instance) return stop(actor.entity, instance.error());
    if (gateway_.overspent()) return stop(actor.entity, gateway_.overspending());
    actor.instance = *std::move(instance);
    actor.state = State::Running;

    const bool started = world_.get<const Script>(actor.entity).started;
    details.skipped_init = started && details.program->may_define(init_) && !details.program->may_define(on_load_);
    const ScriptValue self(actor.entity);
    if (call(actor, started ? on_load_ : init_, {&self, 1}) && !started)
        world_.get<Script>(actor.entity).started = true;
}

inline bool Runner::call(Actor& actor, const CallbackName& callback, std::span<const ScriptValue> arguments) {
    if (gateway_.probed()) [[unlikely]]
        return call_as_part(actor, callback, arguments);
    return call_script(actor, callback, arguments);
}

ProbePart Runner::part_of(const Actor& actor) {
    if (gateway_.probed()) gateway_.authors().sign(actor.details->path, actor.entity);
    return {world_, actor.details->path, actor.entity};
}

bool Runner::call_as_part(Actor& actor, const CallbackName& callback, std::span<const ScriptValue> arguments) {
    const ProbePart part = part_of(actor);
    return call_script(actor, callback, arguments);
}

inline bool Runner::call_script(Actor& actor, const CallbackName& callback, std::span<const ScriptValue> arguments) {
    gateway_.begin(actor);
    const std::optional<Fault> fault = actor.instance->call(callback, arguments);
    if (!fault && !gateway_.overspent()) [[likely]]
        return true;
    stop(actor.entity, gateway_.overspent() ? gateway_.overspending() : *fault);
    return false;
}

void Runner::call_all(const CallbackName& callback, bool Actor::* wanted, double dt) {
    constexpr std::size_t lead = 3;
    const std::span<Actor> all = actors_;
    for (std::size_t i = 0; i < all.size(); ++i) {
        Actor& actor = all[i];
        if (!(actor.*wanted) || actor.state != State::Running) continue;
        if (i + 2 * lead < all.size()) {
            __builtin_prefetch(all[i + 2 * lead].instance.get());
            __builtin_prefetch(reinterpret_cast<const char*>(all[i + 2 * lead].instance.get()) + 64);
            if (const Instance* const soon = all[i + lead].instance.get()) soon->prefetch();
        }
        call(actor, callback, std::array{ScriptValue(actor.entity), ScriptValue(dt)});
    }
}

void Runner::raise(Entity entity, std::span<const ScriptValue> arguments) {
    Actor* const actor = find(entity);
    if (!actor || actor->state == State::Stopped || !world_.alive(entity)) return;
    if (actor->state == State::New) {
        reflect::Value::List kept{ScriptValue(entity).to_value()};
        for (const ScriptValue& argument : arguments) kept.push_back(argument.to_value());
        actor->details->waiting.push_back({raising_, std::move(kept)});
        return;
    }
    std::array<ScriptValue, max_arguments> all{ScriptValue(entity)};
    const std::size_t count = std::min(arguments.size(), all.size() - 1);
    std::ranges::copy(arguments.first(count), all.begin() + 1);
    call(*actor, *raising_, std::span(all).first(count + 1));
}

void Runner::raise_callbacks() {
    for (Feed& feed : feeds_) {
        raising_ = feed.callback;
        feed.read(*this);
    }
}

// What the handlers send waits for the next round, so two that answer each other do not hold up the frame.
void Runner::deliver_events() {
    if (!events_) return;
    for (const ScriptEvent& event : events_->read()) {
        const std::vector<Entity> subscribers = mail_.subscribers(event.name);
        if (subscribers.empty()) continue;
        raising_ = &callback_name("on_" + event.name);
        for (const Entity entity : subscribers)
            raise(entity, std::array{ScriptValue::view(event.data), ScriptValue(event.sender)});
    }
}

void Runner::say_farewell(Entity entity) {
    Actor* const actor = find(entity);
    if (!actor || actor->state != State::Running || in_script_) return;
    const Deferral::Hold held = gateway_.hold();
    const Flag running(in_script_);
    const ClassicLocale classic;
    // Or it would never hear of the hit that killed it.
    raise_callbacks();
    const ScriptValue self(entity);
    if (actor->state == State::Running) call(*actor, on_despawn_, {&self, 1});
    if (gateway_.has_changes()) world_.publish(ScriptChangesWait{});
}

void Runner::renew(Actor& actor) {
    actor.instance.reset();
    actor.details->program.reset();
    static_cast<Caller&>(actor) = {actor.entity};
    actor.state = State::New;
    any_new_ = true;
}

void Runner::stop(Entity entity, const Fault& fault) {
    Actor* const actor = find(entity);
    const int reports = ++faults_[{fault.file, fault.line}];
    if (reports <= most_reports_a_line) {
        std::string message = std::format("{}; the script of {} has stopped", fault.message, world_.describe(entity));
        if (reports == most_reports_a_line) message += ", and others that stop here are not listed";
        if (actor && actor->details && actor->details->skipped_init)
            message += " (it was loaded again, which calls on_load in place of init, and it has no on_load)";
        diagnostic({fault.file, fault.line, std::move(message)}).log();
    }
    if (actor) {
        actor->state = State::Stopped;
        actor->instance.reset();
    }
}

bool Runner::reload() {
    const std::vector<const Library::Entry*> renewed = library_.refresh();
    bool any = !renewed.empty();
    for (Actor& actor : actors_) {
        const Details& details = *actor.details;
        const bool has_come = !details.entry && actor.state == State::Stopped && library_.has_come(details.path);
        if (has_come || std::ranges::contains(renewed, details.entry)) renew(actor);
        any |= has_come;
    }
    if (any) faults_.clear();
    return any;
}

Runner::Actor* Runner::find(Entity entity) {
    const auto found = std::ranges::lower_bound(actors_, entity, {}, &Actor::entity);
    return found != actors_.end() && found->entity == entity ? &*found : nullptr;
}

const CallbackName& Runner::callback_name(std::string_view text) {
    auto found = names_.find(text);
    if (found == names_.end())
        found = names_.emplace(text, CallbackName{static_cast<std::uint32_t>(names_.size()), std::string(text)}).first;
    return found->second;
}

} // namespace orrery::scripting
