// What systems' declared access allows.
#pragma once

#include "pipeline/task.hpp"

#include <orrery/ecs/reasons.hpp>

#include <span>
#include <vector>

namespace orrery::detail {

/// For each system, the earlier ones that must finish before it starts, given today's tables. One that is already
/// waited for through another is left out.
std::vector<std::vector<std::uint32_t>> find_dependencies(std::span<System* const> systems);
std::vector<std::vector<std::uint32_t>> find_dependencies(std::span<const Task> tasks);

/// All that the two are in conflict over.
Wait explain_conflict(const System& earlier, const System& later);

/// Cuts a list of systems into tasks, with neighbours that may be fused in one.
std::vector<Task> make_tasks(std::span<System* const> systems);

/// Whether the system can read, through a sub-world or a second query, what another of its rows writes.
/// Its rows then run in order, since splitting them would change the result.
bool reads_own_writes(const System& system);

} // namespace orrery::detail
