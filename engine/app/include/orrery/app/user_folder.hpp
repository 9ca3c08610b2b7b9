#pragma once

#include <cstdint>
#include <filesystem>

namespace orrery {

/// The kinds of file that the system keeps apart for each user.
enum class UserFolder : std::uint8_t { Data, Config, State, Cache };

/// `orrery/NAME` in that folder: the one that its XDG variable gives, or else the usual one under HOME. Empty if
/// neither is known. Nothing is made.
std::filesystem::path in_user_folder(UserFolder folder, const std::filesystem::path& name);

} // namespace orrery
