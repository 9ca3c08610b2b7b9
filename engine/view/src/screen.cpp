#include "framing.hpp"

#include <orrery/app/input.hpp>
#include <orrery/components.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/scene/project.hpp>
#include <orrery/view_2d.hpp>

#include <glm/common.hpp>

namespace orrery {
namespace {

Vec2 size_of(const Input& input, OptionalRes<const Project> project) {
    const ScreenSize size = input.screen_size().value_or(ScreenSize{});
    if (input.screen_size() || !project) return {size.width, size.height};
    return glm::clamp(Vec2(project->settings.width, project->settings.height), 1.F, float{max_screen_side});
}

void sync_screen(Res<Screen> screen, Res<const Input> input, OptionalRes<const Project> project,
                 view::Cameras2D cameras, Poses poses) {
    screen->size = size_of(*input, project);
    screen->camera = view::screen_camera(cameras);
    if (const Entity camera = screen->camera)
        view::frame(screen->view, std::get<1>(cameras.get(camera)), view::simulated_pose(camera, poses), screen->size);
    else
        view::frame(screen->view, screen->size);
    screen->mouse = screen->view.to_world({input->mouse_position().x, input->mouse_position().y});
}

} // namespace

void screen_system(App& app) {
    app.import(input).import(components_2d).import(view_core);
    app.world().emplace_resource<Screen>();
    app.world().name_resource<Screen>("screen");
    show_on_load(app, app.system<sync_screen>("ScreenSync").phase(OnLoad));
}

} // namespace orrery
