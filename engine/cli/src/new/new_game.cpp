#include "commands.hpp"
#include "new/scaffold.hpp"
#include "print_briefly.hpp"

#include <orrery/reflect/letter_case.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/project.hpp>

namespace orrery::cli {
namespace {

constexpr std::string_view project_after_name = R"(,
  "default_scene": "main.scene",
  "settings": {
    "width": 1280,
    "height": 720,
    "background_color": "#1b2036",
    "input_actions": [
      {"name": "left", "keys": ["A", "Left", "PadLeft"]},
      {"name": "right", "keys": ["D", "Right", "PadRight"]},
      {"name": "up", "keys": ["W", "Up", "PadUp"]},
      {"name": "down", "keys": ["S", "Down", "PadDown"]}
    ]
  },
  "component_definitions": [
    {"name": "Player", "fields": [
      {"name": "speed", "field_type": "Float", "default_value": 420},
      {"name": "score", "field_type": "Int", "default_value": 0}
    ]}
  ]
}
)";

constexpr std::string_view scene_before_script = R"({"version": 2, "name": "Main", "entities": [
  {"name": "Camera", "components": {"transform": {}, "camera": {}}},
  {"name": "Coin", "components": {
    "transform": {"position": [240, 0]},
    "sprite": {"texture_id": "__circle", "size": [28, 28], "color": "#ffd24a"},
    "collision_shape": {"radius": 14}}},
  {"name": "Score", "components": {
    "ui_element": {"anchor": "TopCenter", "offset": [0, -24]},
    "ui_text": {"text": "Catch the coin: W, A, S, D or the arrows", "font_size": 26}}},
  {"name": "Player", "components": {
    "transform": {},
    "sprite": {"size": [44, 44], "color": "#58c8ff", "z_order": 1},
    "velocity": {},
    "clamp_bounds": {"min": [-618, -338], "max": [618, 338]},
    "collision_shape": {"radius": 24},
    "contacts": {},
    "particle_emitter": {"texture_id": "__circle", "emission_rate": 0, "speed": [120, 320], "lifetime": [0.3, 0.6],
                         "color_start": "#ffd24a", "color_end": "#ff602000"},
    "Player": {},
    "script": {"source_path": ")";

constexpr std::string_view lua_script =
    R"(-- Save this file while the game runs, and it is reloaded. What must outlast that belongs in a component.

---@param negative string
---@param positive string
---@return integer
local function axis(negative, positive)
    return (Input.is_action_pressed(positive) and 1 or 0) - (Input.is_action_pressed(negative) and 1 or 0)
end

---@param entity Entity
function update(entity)
    local x, y = axis("left", "right"), axis("down", "up")
    local speed = Entity.get(entity, "Player", "speed") / math.max(1, math.sqrt(x * x + y * y))
    Entity.set(entity, "velocity", {x = x * speed, y = y * speed})
end

---@param entity Entity
---@param coin Entity
function on_trigger(entity, coin)
    local score = Entity.get(entity, "Player", "score") + 1
    Entity.set(entity, "Player", "score", score)
    Transform.set_position(coin, math.random(-560, 560), math.random(-300, 260))
    Particles.burst(entity, 24)

    local label = Entity.find_by_name("Score")
    if label then Entity.set(label, "ui_text", "text", "Coins: " .. score) end
end
)";

constexpr std::string_view js_script =
    R"(// Save this file while the game runs, and it is reloaded. What must outlast that belongs in a component.

/** @type {(negative: string, positive: string) => number} */
const axis = (negative, positive) => +Input.is_action_pressed(positive) - +Input.is_action_pressed(negative);

/** @type {Orrery.update} */
function update(entity) {
    const x = axis("left", "right"), y = axis("down", "up");
    const speed = Entity.get(entity, "Player", "speed") / Math.max(1, Math.hypot(x, y));
    Entity.set(entity, "velocity", {x: x * speed, y: y * speed});
}

/** @type {(entity: Entity, coin: Entity) => void} */
function on_trigger(entity, coin) {
    const score = Entity.get(entity, "Player", "score") + 1;
    Entity.set(entity, "Player", "score", score);
    Transform.set_position(coin, Math.random() * 1120 - 560, Math.random() * 560 - 300);
    Particles.burst(entity, 24);

    const label = Entity.find_by_name("Score");
    if (label) Entity.set(label, "ui_text", "text", `Coins: ${score}`);
}
)";

constexpr std::string_view lua_settings = R"({
  "runtime.version": "Lua 5.5",
  "runtime.builtin": {"io": "disable", "os": "disable", "debug": "disable"},
  "workspace.library": ["definitions"],
  "diagnostics.disable": ["lowercase-global"],
  "diagnostics.neededFileStatus": {"incomplete-signature-doc": "Any"}
}
)";

constexpr std::string_view js_settings = R"({
  "compilerOptions": {
    "strict": true, "checkJs": true, "noEmit": true,
    "target": "es2023", "lib": ["es2023"], "types": [], "module": "preserve", "moduleDetection": "force"
  },
  "include": ["scripts", "definitions"]
}
)";

constexpr std::string_view editor_settings = R"({
  "files.associations": {"*.scene": "jsonc", "*.prefab": "jsonc"},
  "json.schemas": [{"fileMatch": ["*.scene"], "url": "./definitions/scene.schema.json"}]
}
)";

constexpr std::string_view readme = R"(# A game made with Orrery

| Command | Does |
| --- | --- |
| `orrery run .` | Plays it. A script that you save meanwhile is reloaded. |
| `orrery check .` | Reports the problems of its scenes, scripts and assets |
| `orrery definitions .` | Rewrites `definitions/`, from which a code editor completes commands, components and scenes. Run it when you change the components or packages in `project.json`. |
)";

std::string name_of(const std::string& folder) {
    const std::string name = folder_name(folder);
    return reflect::is_utf8(name) ? name : reflect::printable(name);
}

} // namespace

int new_game(App& app, const std::string& folder, const std::string& language, const Console& console) {
    const bool javascript = reflect::same_in_any_case(language, "javascript") || language == "js";
    if (!javascript && !reflect::same_in_any_case(language, "lua"))
        throw UsageError("--language: expected lua or javascript, found " + reflect::quote(language));
    const std::string script = javascript ? "scripts/player.js" : "scripts/player.lua";
    const ScaffoldFile files[] = {
        {"project.json", "{\n  \"name\": " + to_json(name_of(folder)) + std::string(project_after_name)},
        {"main.scene", std::string(scene_before_script) + script + "\"}}}\n]}\n"},
        {script, std::string(javascript ? js_script : lua_script)},
        {javascript ? "jsconfig.json" : ".luarc.json", std::string(javascript ? js_settings : lua_settings)},
        {".vscode/settings.json", std::string(editor_settings)},
        {"README.md", std::string(readme)}};
    if (const int status = write_scaffold(folder, files, console); status != exit_done) return status;

    // The definitions hold the project's own components, which loading it registers.
    const LoadResult loaded = load_game(app, folder);
    print_briefly(loaded.diagnostics, console);
    if (!loaded || write_definitions(app, folder, "", console) != exit_done) return exit_failed;
    console.out << "Made a game in " << reflect::printable(folder) << ". `orrery run` on that folder plays it.\n";
    return exit_done;
}

} // namespace orrery::cli
