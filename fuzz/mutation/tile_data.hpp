#pragma once

#include "mutation/dice.hpp"

#include <orrery/reflect/value.hpp>

namespace orrery::fuzz {

/// If the value holds a Tiled layer's cells, gives it about six new ones in any encoding, which may then be damaged.
bool encode_cells_anew(reflect::Value& holder, Dice& dice);

} // namespace orrery::fuzz
