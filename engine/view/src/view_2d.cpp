#include <orrery/view_2d.hpp>

namespace orrery {

void view_2d(App& app) {
    app.import(view_2d_core).import(camera_follow_2d_system).import(camera_2d_system).import(free_camera_2d_system);
    app.import(tilemap_sync_system).import(sprite_sync_system).import(text_sync_system).import(light_sync_2d_system);
    app.import(debug_collider_render_2d_system);
}

} // namespace orrery
