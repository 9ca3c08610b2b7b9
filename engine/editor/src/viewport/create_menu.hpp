#pragma once

#include "selection.hpp"

#include <orrery/components/math.hpp>

namespace orrery::editor {

class Context;

/// The items of a menu of ready-made entities. `at` is in the parent's space.
void create_menu(Context& context, Vec3 at = Vec3(0), Handle parent = {});

} // namespace orrery::editor
