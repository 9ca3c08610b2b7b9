// Structural changes to a streak of entities: first all the bookkeeping, then a column at a time.
//
// Each function takes as many of the leading items as it can treat alike, and returns how many that was. With 0 the
// first needs the general way. Ids, values and the order of rows end as if the items had been taken one by one.
// Values are moved from, and if one throws it has changed no entity.
#pragma once

#include "storage/command_items.hpp"

#include <orrery/ecs/detail/database.hpp>

namespace orrery::detail {

std::size_t spawn_leading(Database& database, const BundleType& type, Items items);
std::size_t despawn_leading(Database& database, Items items);
std::size_t add_to_leading(Database& database, Component& component, Items items);
std::size_t remove_from_leading(Database& database, Component& component, Items items);

} // namespace orrery::detail
