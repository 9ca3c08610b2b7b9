#pragma once

#include <orrery/ecs/inspect.hpp>

namespace orrery::editor {

class Context;

/// Fills an open tooltip: how the system is run, all that it uses and waits for, and whether it would reach the
/// selected entity, or which term keeps that out.
void draw_system_tip(Context& context, const SystemInfo& system);

} // namespace orrery::editor
