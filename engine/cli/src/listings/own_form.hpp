#pragma once

#include <orrery/reflect/fwd.hpp>

namespace orrery::cli {

/// Whether files show the type as something other than an object of its fields, as they do a Color.
bool has_own_form(const reflect::Type& type);

} // namespace orrery::cli
