// What a program or a library needs of the system's loader.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace orrery::cli {

/// Shared libraries, by the names under which they are asked for.
using Libraries = std::map<std::string, std::filesystem::path>;

/// All that loading the file would load, without running it. The loader also looks in `folder`, unless that is empty.
/// One that is not found has an empty path.
Libraries libraries_of(const std::filesystem::path& file, const std::filesystem::path& folder = {});

/// Replaces the folders in which the file looks for libraries, so that those hold for all that it loads in turn.
/// Returns false, changing nothing, if it names none or too few characters to hold the new ones.
bool set_search_path(const std::filesystem::path& file, std::string_view folders);

} // namespace orrery::cli
