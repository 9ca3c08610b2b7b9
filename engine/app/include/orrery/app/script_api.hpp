// What scripts can call, and what calls them. Any module adds to it, and every language is bound to all of it.
#pragma once

#include <orrery/app/detail/script_binding.hpp>

#include <deque>
#include <map>

namespace orrery {

/// A function that scripts call as `Space.name(...)`.
struct ScriptCommand {
    std::string space;
    std::string name;
    std::string doc;
    std::vector<ScriptParameter> parameters;
    /// Lua gets several as several values, and JavaScript as an array. If they are optional, none is one nil.
    std::vector<ScriptParameter> results;

    /// Checks the arguments and runs it, which leaves `call.results()`. Arguments beyond the last are ignored.
    void operator()(ScriptCall& call, std::span<const ScriptValue> arguments) const {
        call.clear_results();
        thunk(function.get(), call, parameters.data(), arguments);
    }
    std::string full_name() const { return space + '.' + name; }

    std::shared_ptr<void> function;
    void (*thunk)(void*, ScriptCall&, const ScriptParameter*, std::span<const ScriptValue>) = nullptr;
};

/// Whoever runs scripts, as a callback sees it.
class ScriptListener {
public:
    /// Calls the entity's script, if it has one that defines the callback. The entity is not among `arguments`.
    virtual void raise(Entity entity, std::span<const ScriptValue> arguments) = 0;

protected:
    ~ScriptListener() = default;
};

/// Calls one callback of an entity's script, at once: `raise(hit.target, hit.attacker)`.
template <class... Arguments>
class Raise {
public:
    Raise(App& app, ScriptListener& listener) : texts_(app), listener_(&listener) {}

    void operator()(Entity entity, const Arguments&... arguments) const {
        texts_.clear_results();
        listener_->raise(entity,
                         std::array<ScriptValue, sizeof...(Arguments)>{detail::to_script(texts_, arguments)...});
    }
    const World& world() const { return texts_.world(); }

private:
    mutable ScriptCall texts_;
    ScriptListener* listener_;
};

/// A function that a script may define, as `name(entity, ...)`.
struct ScriptCallback {
    /// Raises the callback for the events since it was last called.
    using Feed = std::move_only_function<void(ScriptListener&)>;

    std::string name;
    std::string doc;
    /// Those after the entity.
    std::vector<ScriptParameter> parameters;
    /// Each starts to read one type of event. None is called in a game without scripts.
    std::vector<std::function<Feed(App&)>> sources;
};

/// The table of commands and callbacks. It is a resource, and no part of the simulation's state.
class ScriptApi {
public:
    /// Makes it if there is none.
    static ScriptApi& of(App& app);

    /// Adds `space.name`, with a name for each parameter. Throws if that is taken, or if a name is no identifier.
    ///
    /// The function may take `World&` or `ScriptCall&` first. Its other parameters and its result are numbers, bool,
    /// text, Entity, any reflected type, a ScriptValue for anything, or a std::optional of those. A last
    /// `std::span<const ScriptValue>` takes the rest, and a tuple gives several results. Numbers are checked to be
    /// finite and entities to be alive. What it throws becomes an error in the script.
    ///
    /// If it returns nothing, a call that names an entity which is yet to be spawned waits until that one is there.
    template <class F>
    ScriptApi& command(std::string_view space, std::string_view name,
                       std::initializer_list<std::string_view> parameters, std::string_view doc, F function) {
        using Shape = decltype(detail::shape_of(std::function(function)));
        return add({std::string(space), std::string(name), std::string(doc), Shape::parameters(), Shape::results(),
                    std::make_shared<F>(std::move(function)), &Shape::template call<F>},
                   parameters);
    }

    /// Adds the callback `name(entity, parameters...)`, which `function(const E& event, Raise<...>& raise)` raises for
    /// each event of type E. Several types of event may feed one callback, if they agree on its parameters.
    template <class F>
    ScriptApi& callback(std::string_view name, std::initializer_list<std::string_view> parameters, std::string_view doc,
                        F function) {
        return add(callback_of(name, doc, std::function(std::move(function))), parameters);
    }
    /// Lists a callback that the runner of scripts calls by itself, such as `update`.
    template <class... Arguments>
    ScriptApi& callback(std::string_view name, std::initializer_list<std::string_view> parameters,
                        std::string_view doc) {
        return add(ScriptCallback{std::string(name), std::string(doc), {detail::script_parameter<Arguments>()...}},
                   parameters);
    }

    /// Says what a script should use in place of writing a component that has an owner: "Health.damage or Health.heal".
    ScriptApi& request(std::string_view component, std::string_view commands);

    /// In the order in which they were added. They never move.
    const std::deque<ScriptCommand>& commands() const { return commands_; }
    const std::deque<ScriptCallback>& callbacks() const { return callbacks_; }
    /// Null if there is none. Linear.
    const ScriptCommand* find(std::string_view space, std::string_view name) const;
    /// Empty if nobody has said.
    std::string_view request_for(std::string_view component) const;

private:
    template <class E, class... Arguments>
    static ScriptCallback callback_of(std::string_view name, std::string_view doc,
                                      std::function<void(const E&, Raise<Arguments...>&)> function) {
        const auto source = [function = std::move(function)](App& app) -> ScriptCallback::Feed {
            return [function, &app, reader = EventReader<E>(app.world())](ScriptListener& listener) mutable {
                const Events<E> events = reader.read();
                if (events.empty()) return;
                Raise<Arguments...> raise(app, listener);
                for (const E& event : events) function(event, raise);
            };
        };
        return {std::string(name), std::string(doc), {detail::script_parameter<Arguments>()...}, {source}};
    }
    ScriptApi& add(ScriptCommand command, std::initializer_list<std::string_view> names);
    ScriptApi& add(ScriptCallback callback, std::initializer_list<std::string_view> names);

    Packages* packages_ = nullptr;
    std::deque<ScriptCommand> commands_;
    std::deque<ScriptCallback> callbacks_;
    std::map<std::string, std::string, std::less<>> requests_;
};

} // namespace orrery
