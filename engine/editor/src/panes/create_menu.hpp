#pragma once

#include "document/handle.hpp"

#include <orrery/components/math.hpp>

#include <optional>

namespace orrery::editor {

class Context;

/// The items of a menu of ready-made entities. `at` is in the parent's space. If it is known to be in the plane, or
/// in space, what belongs in the other starts at the origin.
void create_menu(Context& context, Vec3 at = Vec3(0), Handle parent = {}, std::optional<bool> flat = {});

} // namespace orrery::editor
