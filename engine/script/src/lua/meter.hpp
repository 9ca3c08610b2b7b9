#pragma once

#include <set>
#include <string>
#include <vector>

namespace orrery::scripting::lua {

using Names = std::set<std::string, std::less<>>;

/// The words of a script, outside its texts and comments.
Names words_in(std::string_view source);

/// The functions that an entity's script declares at its top level and never names again. It can neither call nor
/// replace them.
Names entry_points(std::string_view source);

/// Those of the `entry_points` that are declared `local`, so that nothing can call them, as views of the source.
std::vector<std::string_view> local_among(std::string_view source, const Names& entry_points);

/// Each text in plain quotes that is the whole argument of a `require`, as a view of the source.
std::vector<std::string_view> required_in(std::string_view source);

/// The first byte outside comments that is not UTF-8, as a view of the source; empty if there is none.
std::string_view stray_byte_in(std::string_view source);

/// Rewrites a script that is known to compile, keeping its lines, so that it counts its own instructions. Lua's hook
/// for that would halve the speed of all code, and is off inside error handlers.
///
/// The result is a chunk that takes `refill` and the file's globals, and returns the script as `function(_ENV, ...)`.
/// Each loop, function and goto takes the length of its body from a count, and once that is below 0 replaces it with
/// `refill(count)`. The `libraries` that the script cannot replace become locals, which are found far more quickly.
/// The `entry_points` run once in a callback, so only what is inside them counts.
std::string metered(std::string_view source, const Names& libraries, const Names& entry_points);

} // namespace orrery::scripting::lua
