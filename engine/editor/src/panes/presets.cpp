#include "panes/presets.hpp"

#include "editing/actions.hpp"
#include "viewport/gizmo_drag.hpp"
#include "widgets/icons.hpp"

#include <orrery/scene/json.hpp>

namespace orrery::editor {
namespace {

constexpr Preset all_presets[] = {
    {"", "Entity", icon::entity, R"({"transform": {}})"},
    {"", "Sound", icon::sound, R"({"transform": {}, "audio_source": {}})"},

    {"2D", "Sprite", icon::image, R"({"transform": {}, "sprite": {"size": [64, 64]}})"},
    {"2D", "Text", icon::text, R"({"transform": {}, "text": {"text": "Text", "font_size": 32}})"},
    {"2D", "Platform", icon::physics,
     R"({"transform": {}, "sprite": {"size": [256, 32], "color": "#5b6b85"},
         "collider": {"shape": {"Box": {"width": 256, "height": 32}}}})"},
    {"2D", "Crate", icon::physics,
     R"({"transform": {}, "sprite": {"size": [48, 48], "color": "#d9a05b"}, "rigid_body": {},
         "collider": {"shape": {"Box": {"width": 48, "height": 48}}}})"},
    {"2D", "Ball", icon::physics,
     R"({"transform": {}, "sprite": {"texture_id": "__circle", "size": [48, 48], "color": "#e86a6a"}, "rigid_body": {},
         "collider": {"shape": {"Circle": {"radius": 24}}}})"},
    {"2D", "Particles", icon::particles, R"({"transform": {}, "particle_emitter": {}})"},
    {"2D", "Light", icon::light, R"({"transform": {}, "point_light": {}})"},
    {"2D", "Camera", icon::camera, R"({"transform": {}, "camera": {}})"},

    {"3D", "Box", icon::cube, R"({"transform": {}, "mesh_3d": {}, "collider_3d": {"shape": "box"}})", 0.5F},
    {"3D", "Sphere", icon::cube,
     R"({"transform": {}, "mesh_3d": {"shape": "sphere"}, "collider_3d": {"shape": "sphere"}})", 0.5F},
    {"3D", "Capsule", icon::cube,
     R"({"transform": {}, "mesh_3d": {"shape": "capsule"}, "collider_3d": {"shape": "capsule"}})", 1},
    {"3D", "Cylinder", icon::cube,
     R"({"transform": {}, "mesh_3d": {"shape": "cylinder"}, "collider_3d": {"shape": "cylinder"}})", 0.5F},
    {"3D", "Crate", icon::physics,
     R"({"transform": {}, "mesh_3d": {"color": "#d9a05b"}, "collider_3d": {"shape": "box"}, "rigid_body_3d": {}})",
     0.5F},
    {"3D", "Floor", icon::cube,
     R"({"transform": {"scale": [12, 0.2, 12]}, "mesh_3d": {"color": "#7d8796"}, "collider_3d": {"shape": "box"}})",
     -0.1F},
    {"3D", "Sun", icon::light, R"({"transform": {}, "light_3d": {"direction": [0.35, -0.75, -0.55]}})", 4},
    {"3D", "Lamp", icon::light, R"({"transform": {}, "light_3d": {"type": "point"}})", 2},
    {"3D", "Camera", icon::camera, R"({"transform": {}, "camera_3d": {"distance": 10, "pitch": 25}})", 1},

    {"UI", "Panel", icon::panel, R"({"ui_element": {"anchor": "Center", "size": [320, 200]}, "ui_panel": {}})"},
    {"UI", "Label", icon::text,
     R"({"ui_element": {"anchor": "Center", "size": [200, 32]}, "ui_text": {"text": "Label"}})"},
    {"UI", "Button", icon::panel,
     R"({"ui_element": {"anchor": "Center", "size": [200, 48]}, "ui_button": {"label": "Button"}})"},
};

} // namespace

std::span<const Preset> presets() {
    return all_presets;
}

Handle create_preset(Context& context, const Preset& preset, Vec3 at, Handle parent) {
    if (preset.lift != 0) at.y = snapped(at.y + preset.lift, 1e-4F);
    Diagnostics none;
    Value components = JsonDocument::parse(std::string(preset.components), "a preset").value().read(none);
    if (Value* const transform = components.find("transform"); transform && at != Vec3(0)) {
        Value::List position{at.x, at.y};
        if (at.z != 0 || preset.group == "3D") position.emplace_back(at.z);
        transform->set("position", std::move(position));
    }
    return create_entity(context, preset.name, std::move(components), parent);
}

} // namespace orrery::editor
