#pragma once

#include <orrery/scene/packages.hpp>

namespace orrery::cli {

/// Copies what players need of a project into `to`: not its hidden files, its C++, its builds, other packs, nor what
/// matches one of `excluded`. A package from outside the project is brought in. Returns the folder of each package's
/// copy, which has no library yet. A pattern that matches nothing gives a warning. Failures are thrown Errors.
std::vector<std::filesystem::path> copy_content(const Project& project, std::span<const PackageFolder> packages,
                                                std::span<const std::string> excluded, const std::filesystem::path& to,
                                                Diagnostics& warnings);

} // namespace orrery::cli
