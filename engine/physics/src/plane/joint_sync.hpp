#pragma once

#include "machinery.hpp"

#include <orrery/components/joint_2d.hpp>
#include <orrery/ecs/query.hpp>

namespace orrery::physics {

using Joints = Query<Entity, Mut<Joint2D>>;

/// Once the bodies are up to date, gives the simulation the joints that the components ask for. It looks at each in
/// every step, as the solver does too.
void read_joints(Joints joints, Machinery& machinery, const SyncContext& context);

} // namespace orrery::physics
