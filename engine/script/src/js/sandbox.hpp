#pragma once

#include "budget.hpp"
#include "language.hpp"

namespace orrery::scripting::js {

/// The standard library as scripts have it: with no clock and nothing that tells when garbage is collected, with the
/// host's random numbers and log, counted against the budget, and read-only, as all scripts share it.
Context make_sandbox(Budget& budget, Host& host);

/// Makes the library's loops that neither allocate nor call back count against the budget. False if that threw.
bool meter_library(JSContext* context);

} // namespace orrery::scripting::js
