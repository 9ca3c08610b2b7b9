#pragma once

#include <orrery/ecs/dynamic_query.hpp>

namespace orrery::detail {

/// Throws for a term that cannot be had at run time.
TermList list_terms(Database& database, std::span<const DynamicTerm> terms);

} // namespace orrery::detail
