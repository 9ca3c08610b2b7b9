// Paths as content has them, which may have been written on another system.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace orrery {

/// With slashes in the place of backslashes, unless it is the absolute path of something that has those in its name.
std::string portable_path(std::string_view path);

/// Ends the message that a path in content leads to nothing from `folder`, if that is because it was written on
/// another system: `; there is "art/hero.png", which differs in upper and lower case`. Otherwise it is empty.
std::string near_miss(const std::filesystem::path& folder, std::string_view path);

} // namespace orrery
