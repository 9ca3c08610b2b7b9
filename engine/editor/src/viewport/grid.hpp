#pragma once

#include "viewport/lens.hpp"

namespace orrery {
struct FramePacket;
}

namespace orrery::editor {

/// In the plane: the step, doubled until its lines are at least `pixels` apart.
float grid_spacing(const Lens& lens, float step, float pixels);

/// In space: adds lines on the ground, in powers of ten that suit the distance, and the X and Z axes.
void add_ground_grid(FramePacket& packet, Vec3 around, float distance);

} // namespace orrery::editor
