#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/reflect/fwd.hpp>
#include <orrery/reflect/value.hpp>

namespace orrery {

enum class ScriptLanguage : std::uint8_t { Lua, JavaScript };

/// Gives an entity a script, with its own copy of that script's variables.
struct Script {
    /// The kind of asset that `source_path` names.
    static constexpr std::string_view kind = "script";

    std::string source_path;
    /// With none, the file's ending tells.
    std::optional<ScriptLanguage> language{};
    /// Whether `init` has run. A script that starts with this set gets `on_load` in its place.
    bool started = false;
    /// The names that it has given to `Event.on`.
    std::vector<std::string> subscriptions{};

    static void describe(reflect::Describe<Script>& type);
};

/// The event that `Event.send` publishes, and that calls `on_NAME`. C++ may read and publish it too.
struct ScriptEvent {
    std::string name;
    Entity sender{};
    reflect::Value data{};
};

} // namespace orrery
