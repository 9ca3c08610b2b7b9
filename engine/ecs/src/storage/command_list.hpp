#pragma once

#include <orrery/ecs/detail/command_buffer.hpp>
#include <orrery/ecs/probe.hpp>

namespace orrery::detail {

/// Appends what waits in a buffer that is not being applied, with no system named.
void list_queued(CommandBuffer& buffer, std::vector<QueuedCommand>& out);

} // namespace orrery::detail
