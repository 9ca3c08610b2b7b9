// How systems run while a world has a probe.
#pragma once

#include "pipeline/failure.hpp"
#include "pipeline/system.hpp"

namespace orrery::detail {

/// One system's turn, a table at a time. Throws what the system or a probe throws.
void run_probed(System& system, const Pass& pass, bool by_hand);
/// The turns of a stage's systems, up to the first that fails.
Failure run_probed(std::span<System* const> systems, const Pass& pass);
/// Says why a phase's systems get no turn.
void leave_out(std::span<System* const> systems, const Probes& probes, std::string_view phase, Turn::Outcome why);

} // namespace orrery::detail
