// A History's answers in words, as `orrery explain` prints them. Names and values are made harmless to a terminal.
#pragma once

#include <orrery/replay/history.hpp>

namespace orrery {

/// `Ball (entity 17)`.
std::string explain(const NamedEntity& entity);
/// `in frame 12 by a command of Lifetime`.
std::string explain(const Cause& cause);
/// `ran on 60 rows`, `was skipped: it is disabled`.
std::string explain(const Turn& turn, const SystemInfo& system);

// These give whole lines.

/// Its life, and each component's last change.
std::string explain(const EntityHistory& entity);
/// Who gave each field of one component its value, and the latest changes.
std::string explain(const EntityHistory& entity, std::string_view component);
std::string explain(const SystemHistory& system);
std::string explain(const Reach& reach);

} // namespace orrery
