#pragma once

#include <filesystem>
#include <string_view>

namespace orrery::fuzz {

/// This process's scratch folder: a project with the examples' assets and prefabs. From the first call on, the engine
/// can neither find nor open a file outside it.
const std::filesystem::path& sandbox();

/// Gives the file's whole path.
std::filesystem::path write_in_sandbox(std::string_view name, std::string_view content);

} // namespace orrery::fuzz
