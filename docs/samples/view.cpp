#include <orrery/assets.hpp>
#include <orrery/builtins.hpp>
#include <orrery/components.hpp>
#include <orrery/ecs.hpp>
#include <orrery/view.hpp>

#include <glm/ext/matrix_transform.hpp>

#include <cmath>
#include <format>

using namespace orrery;

struct Selected {};

void show_clock(Res<FramePacket> packet, Res<const Time> time) {
    packet->texts.push_back({.text = std::format("{:.1f} s", time->elapsed), .position = {16, 200}, .size = 24});
}

void mark_selected(Query<Entity, With<Selected>> selected, Res<const DrawnPoses> drawn, Poses poses,
                   Res<const Assets> assets, Res<FramePacket> packet) {
    ModelBatch markers{.model = assets->shape(Shape3D::Sphere), .unlit = true};
    for (const Entity entity : selected)
        markers.instances.push_back({.matrix = glm::translate(drawn->of(entity, poses), Vec3(0, 2, 0))});
    packet->models.push_back(std::move(markers));
}

void bob(Res<Viewpoint> view, Res<const Time> time) {
    view->eye.y += 0.05F * std::sin(static_cast<float>(time->elapsed) * 8);
}

void hud(App& app) {
    app.system<show_clock>("ShowClock");
    app.system<mark_selected>("MarkSelected").phase(OnStore);
    app.system<bob>("Bob").after("CameraFollow");
}

int main() {
    App app;
    World& world = app.import(builtins).import(hud).world();
    world.spawn(Transform{.position = {5, 0, 0}}, Mesh3D{}, Camera3D{}, Selected{});
    for (int frame = 0; frame < 6; ++frame) world.progress();

    const FramePacket& packet = world.resource<FramePacket>();
    const bool has_text = packet.texts.size() == 1 && packet.texts[0].text == "0.1 s";
    const bool has_marker = packet.models.size() == 2 && packet.models[0].instances[0].matrix[3] == Vec4(5, 2, 0, 1);
    return has_text && has_marker && packet.view.eye.y > 0 ? 0 : 1;
}
