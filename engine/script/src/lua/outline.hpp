// What can be told of a script from its text, without running it.
#pragma once

#include "language.hpp"
#include "meter.hpp"

#include <map>

namespace orrery::scripting::lua {

/// What all the instances of a script share.
struct Outline {
    std::string file;
    Names words;
    Names entry_points;
    std::vector<Imported> imports;
    /// The line of each local function that nothing calls.
    std::map<std::string, std::uint32_t, std::less<>> unreachable;
};

Outline outline_of(const Source& source);

/// The text as Lua is given it: a first line of `#!...` is no Lua.
std::string chunk_of(const Source& source);

/// The path that `require(name)` asks for: `enemies/bat` for `enemies.bat`.
std::string path_of_module(std::string_view name);

} // namespace orrery::scripting::lua
