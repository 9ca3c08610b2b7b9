// A page's blocks of JSON, Lua and JavaScript, as a game.
#pragma once

#include "desk.hpp"

namespace manual {

/// Writes the page's blocks into the desk's `harbour`, and gives for each scene, script and input script the arguments
/// of `orrery run` that play it. A script gets the scene NAME.scene, in which it is the script of "Car".
std::vector<std::string> lay_out(const Page& page, const Desk& desk);

} // namespace manual
