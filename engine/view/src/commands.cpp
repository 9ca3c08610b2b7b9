#include <orrery/app/script_api.hpp>
#include <orrery/components/camera_follow.hpp>
#include <orrery/components/sprite.hpp>
#include <orrery/view/commands.hpp>
#include <orrery/view/screen.hpp>

namespace orrery {
namespace {

void set_color(World& world, Entity entity, float r, float g, float b, std::optional<float> a) {
    world.get<Sprite>(entity).color = {r, g, b, a.value_or(1)};
}

std::tuple<float, float> mouse_in_world(World& world) {
    const Vec2 mouse = world.resource<const Screen>().mouse;
    return {mouse.x, mouse.y};
}

} // namespace

void view_commands(App& app) {
    ScriptApi& api = ScriptApi::of(app);
    api.command("Sprite", "set_color", {"entity", "r", "g", "b", "a"},
                "Tints its sprite, in linear numbers from 0 to 1. Without a, it is opaque.", set_color);
    api.command("Camera", "snap", {"entity"},
                "Makes the camera that follows this entity jump to it, as after a teleport.",
                [](World& world, Entity entity) { world.get<CameraFollow2D>(entity).snap(); });
    api.command("Input", "get_mouse_world_position", {}, "The cursor's x and y in the world, through the 2D camera.",
                mouse_in_world);
}

} // namespace orrery
