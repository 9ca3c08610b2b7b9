#include <orrery/app/log.hpp>
#include <orrery/app/run_control.hpp>
#include <orrery/app/script_api.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/change_scene.hpp>
#include <orrery/scene/game_commands.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/player_data.hpp>
#include <orrery/scene/written_path.hpp>

#include <algorithm>

namespace orrery {
namespace {

constexpr double max_time_scale = 1000;

void set_time_scale(World& world, double scale) {
    if (scale < 0 || scale > max_time_scale)
        throw Error(std::format("scale: expected a number from 0 to {}, found {}", max_time_scale, scale));
    world.resource<TimeSettings>().scale = scale;
}

void log_line(std::span<const ScriptValue> values) {
    std::string line;
    for (const ScriptValue& value : values) {
        if (&value != values.data()) line += ' ';
        line += value.kind() == ScriptValue::Kind::Text ? std::string(value.text()) : to_json(value.to_value(), 0);
    }
    log::write(log::Level::Info, line);
}

bool save_data(World& world, std::string_view name, ScriptValue value) {
    return world.resource<PlayerData>().save(name, value.to_value());
}

ScriptValue load_data(World& world, std::string_view name, std::optional<ScriptValue> fallback) {
    const reflect::Value& value = world.resource<PlayerData>().load(name);
    return value.is_null() ? fallback.value_or(ScriptValue()) : ScriptValue::view(value);
}

void load(World& world, std::string path) {
    path = portable_path(path);
    if (const auto normal = std::filesystem::path(path).lexically_normal();
        normal.is_absolute() || (!normal.empty() && *normal.begin() == ".."))
        throw Error(reflect::quote(path) + " is outside the game's folder");
    world.publish(ChangeScene{std::move(path)});
}

} // namespace

void game_commands(App& app) {
    PlayerData::of(app.import(change_scene_system));
    ScriptApi& api = ScriptApi::of(app);
    api.command("Game", "quit", {}, "Ends the game once this frame is done.",
                [](World& world) { world.resource<RunControl>().quit = true; });
    api.command("Game", "set_time_scale", {"scale"},
                "Slows or speeds the game from the next frame. At 0 it stands still, and update gets a dt of 0.",
                set_time_scale);
    api.command("Game", "get_time_scale", {}, "That scale.",
                [](World& world) { return world.resource<const TimeSettings>().scale; });
    api.command("Game", "get_time", {}, "The simulated seconds since the game began.",
                [](World& world) { return world.time().elapsed; });
    api.command("Game", "set_fullscreen", {"on"}, "Makes the window fill the screen, or go back to what it was.",
                [](World& world, bool on) { world.resource<RunControl>().fullscreen = on; });
    api.command("Game", "is_fullscreen", {}, "What set_fullscreen last asked for.",
                [](World& world) { return world.resource<const RunControl>().fullscreen; });
    api.command("Game", "log", {"values"}, "Writes its arguments to the log, on one line.", log_line);
    api.command("Game", "save_data", {"name", "value"},
                "Keeps a value for later runs, or with none deletes it. False if it could not be written.", save_data);
    api.command("Game", "load_data", {"name", "fallback"}, "What was saved under that name, or else the fallback.",
                load_data);
    api.command("Scene", "load", {"path"},
                "Replaces the scene as the next frame begins. Entities tagged `persistent` stay. A scene that does not "
                "load is reported, and changes nothing.",
                load);
}

} // namespace orrery
