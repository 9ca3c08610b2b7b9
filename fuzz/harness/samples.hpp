// Seeds from the repository's own files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace orrery::fuzz {

std::filesystem::path source_folder();

/// The path starts at the repository's root, unless it is absolute.
std::string sample(const std::filesystem::path& file);
/// Those in a folder whose names end so, in order. None if there is no such folder.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder, std::string_view ending = "");

/// The examples' scenes, cut into scenes of one entity and those that it names: one for each set of components.
std::vector<std::string> small_scenes();
/// The scene of the tests that has every built-in component, cut into scenes of a few entities.
std::vector<std::string> everything_in_parts();

/// A scene with the built-in components that input acts on, and an input script for it.
std::string reactive_scene();
std::string busy_input();

} // namespace orrery::fuzz
