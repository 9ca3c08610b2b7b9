#include "framing.hpp"
#include "showing.hpp"

#include <orrery/app/input.hpp>
#include <orrery/app/saved_state.hpp>
#include <orrery/components.hpp>
#include <orrery/components/current_pose.hpp>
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
                 view::Cameras2D cameras, Poses poses, Res<const view::Showing> showing) {
    const Vec2 size = size_of(*input, project);
    // It is as the last frame began, and a game may read that.
    if (showing->again && size == screen->size) return;
    screen->size = size;
    screen->camera = view::screen_camera(cameras);
    if (const Entity camera = screen->camera)
        view::frame(screen->view, std::get<1>(cameras.get(camera)), current_pose(camera, poses), screen->size);
    else
        view::frame(screen->view, screen->size);
    screen->mouse = screen->view.to_world({input->mouse_position().x, input->mouse_position().y});
}

struct SavedScreen {
    Vec2 size{Screen().size}, mouse{0, 0};
    Entity camera;
    Vec2 centre{0, 0};
    float rotation = 0, pixels_per_unit = 1, pixel_size = 1;
};

SavedScreen saved_screen(const Screen& screen) {
    const View2D& view = screen.view;
    return {screen.size,   screen.mouse,         screen.camera,  view.centre,
            view.rotation, view.pixels_per_unit, view.pixel_size};
}

void restore_screen(Screen& screen, const SavedScreen& saved) {
    screen.size = screen.view.size = saved.size;
    screen.mouse = saved.mouse;
    screen.camera = saved.camera;
    screen.view.centre = saved.centre;
    screen.view.rotation = saved.rotation;
    screen.view.pixels_per_unit = saved.pixels_per_unit;
    screen.view.pixel_size = saved.pixel_size;
}

} // namespace

void screen_system(App& app) {
    app.import(input).import(components_2d).import(view_core);
    Screen& screen = app.world().emplace_resource<Screen>();
    SavedState::of(app).add<SavedScreen>(
        "screen", [&screen](SavedScreen& saved) { saved = saved_screen(screen); },
        [&screen](const SavedScreen& saved) { restore_screen(screen, saved); });
    app.world().name_resource<Screen>("screen");
    show_on_load(app, app.system<sync_screen>("ScreenSync").phase(OnLoad));
}

} // namespace orrery
