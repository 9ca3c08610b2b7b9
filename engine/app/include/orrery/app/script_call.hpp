#pragma once

#include <orrery/app/app.hpp>
#include <orrery/app/script_value.hpp>
#include <orrery/ecs/commands.hpp>

#include <array>

namespace orrery {

/// What a script command can reach. Scripts run on the main thread, as in a loop over a query: a write through
/// `world()` is seen at once, and spawning, despawning, adding, setting and removing wait until all the scripts have
/// had their turn.
class ScriptCall {
public:
    static constexpr std::size_t max_results = 12;

    explicit ScriptCall(App& app) : app_(&app) {}

    App& app() const { return *app_; }
    World& world() const { return app_->world(); }
    /// The entity whose script is running.
    Entity caller() const { return caller_; }
    /// The queue in which those changes wait. Its `call` runs any function of the world in its place among them.
    Commands<> commands() const { return Commands<>(world().database().deferred()); }

    /// Keeps a value until the next command, for one that returns a ScriptValue.
    ScriptValue hold(reflect::Value value);
    /// An object as scripts see it: as in a dump, but with entities as their ids.
    ScriptValue show(const reflect::Type& type, const void* object);
    /// Reads what a script gave into an object, as a scene would. An entity may be given by id or by name. Throws an
    /// Error that starts with `what` if any part is unknown or wrong; the object may then be half written.
    void read(std::string_view what, const reflect::Type& type, void* object, ScriptValue value,
              reflect::Range range = {}) const;
    /// The same with a decoder of one's own, whose `read_entity` should call the next function.
    static void read(reflect::Decoder& decoder, std::string_view what, const reflect::Type& type, void* object,
                     ScriptValue value, reflect::Range range = {});
    void read_entity(reflect::Decoder& decoder, void* entity, const reflect::Value& value) const;
    /// Whether a command has returned this entity, and it is yet to be spawned.
    bool is_pending(Entity entity) const;

    // For whoever runs scripts.

    void set_caller(Entity entity) { caller_ = entity; }
    /// Those of the last command.
    std::span<const ScriptValue> results() const { return {results_.data(), result_count_}; }
    void clear_results() { result_count_ = held_count_ = 0; }
    void add_result(ScriptValue value) { results_[result_count_++] = value; }
    void add_pending(Entity entity);
    bool has_pending() const { return !pending_.empty(); }
    void clear_pending() { pending_.clear(); }

private:
    App* app_;
    Entity caller_;
    std::size_t result_count_ = 0;
    std::size_t held_count_ = 0;
    std::array<ScriptValue, max_results> results_;
    std::array<reflect::Value, max_results> held_;
    /// Sorted.
    std::vector<Entity> pending_;
};

} // namespace orrery
