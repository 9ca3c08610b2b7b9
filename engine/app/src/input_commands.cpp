#include <orrery/app/input.hpp>
#include <orrery/app/input_commands.hpp>
#include <orrery/app/script_api.hpp>
#include <orrery/reflect/text.hpp>

namespace orrery {
namespace {

const Input& state(const World& world) {
    return world.resource<Input>();
}

Key key_named(std::string_view name) {
    if (const std::optional<Key> key = find_key(name)) return *key;
    throw Error("there is no key " + reflect::quote(name) + reflect::suggestion(name, key_names()));
}

float axis(World& world, std::string_view name) {
    if (const std::optional<PadAxis> found = find_pad_axis(name)) return state(world).axis(*found);
    throw Error("there is no axis " + reflect::quote(name) + reflect::suggestion(name, pad_axis_names()));
}

std::tuple<float, float> both(Offset offset) {
    return {offset.x, offset.y};
}

} // namespace

void input_commands(App& app) {
    ScriptApi& api = ScriptApi::of(app.import(input));
    api.command("Input", "is_key_pressed", {"key"}, "Whether a key or a button is held.",
                [](World& world, std::string_view key) { return state(world).down(key_named(key)); });
    api.command("Input", "is_key_just_pressed", {"key"}, "Whether it went down since the last frame or fixed step.",
                [](World& world, std::string_view key) { return state(world).pressed(key_named(key)); });
    api.command("Input", "is_key_just_released", {"key"}, "Whether it went up since the last frame or fixed step.",
                [](World& world, std::string_view key) { return state(world).released(key_named(key)); });
    api.command("Input", "is_action_pressed", {"action"}, "Whether any key of one of the project's actions is held.",
                [](World& world, std::string_view action) { return state(world).down(action); });
    api.command("Input", "is_action_just_pressed", {"action"}, "Whether it began since the last frame or fixed step.",
                [](World& world, std::string_view action) { return state(world).pressed(action); });
    api.command("Input", "is_action_just_released", {"action"}, "Whether it ended since the last frame or fixed step.",
                [](World& world, std::string_view action) { return state(world).released(action); });
    api.command("Input", "get_axis", {"axis"}, "A gamepad's axis, such as LeftX, from -1 to 1 with y down.", axis);
    api.command("Input", "get_mouse_position", {}, "The cursor's x and y, in pixels from the window's top left.",
                [](World& world) { return both(state(world).mouse_position()); });
    api.command("Input", "get_mouse_delta", {}, "How far the mouse has moved: x and y, in pixels with y down.",
                [](World& world) { return both(state(world).mouse_delta()); });
    api.command("Input", "get_scroll", {}, "How many notches the wheel has turned, with up positive.",
                [](World& world) { return state(world).scroll(); });
}

} // namespace orrery
