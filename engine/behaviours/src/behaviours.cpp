#include <orrery/behaviours.hpp>
#include <orrery/gameplay.hpp>

namespace orrery {

void behaviours(App& app) {
    app.import(gameplay).import(acceleration_system).import(max_speed_system);
    app.import(angular_velocity_system).import(oscillator_system).import(tween_system);
    app.import(follow_target_system).import(bounce_area_system).import(wrap_bounds_system).import(clamp_bounds_system);
    app.import(despawn_out_of_bounds_system);
}

} // namespace orrery
