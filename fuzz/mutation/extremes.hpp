// The values that readers tend to forget.
#pragma once

#include "mutation/dice.hpp"

namespace orrery::fuzz {

std::int64_t extreme_integer(Dice& dice);
/// Finite.
double extreme_real(Dice& dice);
/// Also NaN and the infinities.
double any_real(Dice& dice);
std::string awkward_text(Dice& dice);

} // namespace orrery::fuzz
