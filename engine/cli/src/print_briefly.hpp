#pragma once

#include <orrery/cli.hpp>
#include <orrery/scene/diagnostic.hpp>

namespace orrery::cli {

/// Shows the first errors and warnings of a load, and says how many more there are.
void print_briefly(const Diagnostics& diagnostics, const Console& console,
                   std::string_view advice = "; the command `check` lists them all");

} // namespace orrery::cli
