#pragma once

#include "outline.hpp"
#include "reference.hpp"

namespace orrery::scripting::lua {

class Interpreter;

/// A script that has been loaded. `function` runs its top level in a table of one entity's variables, and `metatable`
/// leads from such a table to the file's globals.
std::unique_ptr<Program> make_program(Interpreter& interpreter, Reference function, Reference metatable,
                                      Outline outline);

} // namespace orrery::scripting::lua
