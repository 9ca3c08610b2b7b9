#include <orrery/view.hpp>

namespace orrery {

void view_3d(App& app) {
    app.import(drawn_pose_system);
    app.import(free_camera_system).import(camera_follow_system);
    app.import(light_sync_system);
    app.import(debug_overlay_system).import(debug_collider_render_system);
    app.import(render_sync_system);
}

} // namespace orrery
