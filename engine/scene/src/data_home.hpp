#pragma once

#include <filesystem>

namespace orrery::scene {

/// Where the system keeps a player's data; empty if it names no such folder.
std::filesystem::path data_home();

} // namespace orrery::scene
