#pragma once

#include "mutation/dice.hpp"

namespace orrery::replay {
class Schema;
}

namespace orrery::fuzz {

/// Changes one number, text or list of a described value, as snapshots and recordings hold them: new types, a type's
/// number, and a value. All lengths stay right. The new types are added to `schema`. Throws replay::Unreadable.
std::string mutate_described(std::string_view bytes, replay::Schema& schema, Dice& dice);

} // namespace orrery::fuzz
