#pragma once

#include "authors.hpp"
#include "library.hpp"

#include <orrery/ecs/deferral.hpp>
#include <orrery/ecs/random.hpp>
#include <orrery/reflect/object.hpp>

#include <set>

namespace orrery::scripting {

/// Whose script is running.
struct Caller {
    Entity entity;
    Language* language = nullptr;
    Random random{0};
    /// The frame for which `random` was keyed.
    std::uint64_t random_frame = ~std::uint64_t{0};
    bool own_seed = false;
};

/// The way from a running script into the engine, and the queue of what has to wait for the sync point.
class Gateway final : public Host {
public:
    /// `on_fault` hears of a postponed command that fails.
    Gateway(App& app, Library& library, std::function<void(Entity, const Fault&)> on_fault);

    /// Takes up the world's limits, and holds structural changes back while the result lives.
    [[nodiscard]] Deferral::Hold hold();
    /// Before each call into a script; and after it, whether that has gone beyond its budget of commands.
    void begin(Caller& caller) {
        caller_ = &caller;
        call_.set_caller(caller.entity);
        spent_ = 0;
    }
    bool overspent() const { return spent_ > limits_.commands; }
    const Fault& overspending() const { return overspending_; }

    /// Whether the world had a probe as the hold began; and then, to say whose changes come next.
    bool probed() const { return probed_; }
    Authors& authors() { return authors_; }

    bool has_changes() const { return !changes_.empty(); }
    /// The scripts' sync point.
    void apply_changes();
    /// After a restore, drops what a frame that threw has left waiting.
    void forget_changes();

    // For the running command

    /// Has it run again, in its place among the changes that wait.
    void postpone();
    /// Queues the addition of a component, which `is_adding` then tells of.
    void add_later(Entity entity, ComponentId component, reflect::Object value);
    bool is_adding(Entity entity, ComponentId component) const { return adding_.contains({entity, component}); }

    bool run(const ScriptCommand& command, std::span<const ScriptValue> arguments) noexcept override;
    std::expected<const Source*, std::string> import(std::string_view path, std::string_view from,
                                                     std::string_view ending) noexcept override;
    std::uint64_t random() noexcept override;
    void reseed(std::uint64_t seed) noexcept override;
    void print(std::string_view line) noexcept override;

private:
    bool names_pending(const ScriptCommand& command, std::span<const ScriptValue> arguments) const;
    void spend_on(std::span<const ScriptValue> values);
    [[gnu::cold]] bool refuse_spending();
    [[gnu::cold]] bool fail(const ScriptCommand& command);

    Library& library_;
    std::function<void(Entity, const Fault&)> on_fault_;
    Deferral changes_;
    Authors authors_;
    bool probed_ = false;
    std::multiset<std::pair<Entity, ComponentId>> adding_;
    Caller* caller_ = nullptr;
    std::uint64_t spent_ = 0;
    Fault overspending_;
    const ScriptCommand* command_ = nullptr;
    std::span<const ScriptValue> arguments_;
    /// While a postponed command runs, the line that called it.
    const Fault* place_ = nullptr;
};

} // namespace orrery::scripting
