#pragma once

#include <orrery/cli.hpp>

namespace orrery::cli {

struct ScaffoldFile {
    /// From the new folder.
    std::string path;
    std::string content;
};

/// The last part of the path, also for `.` or one that ends in a slash.
std::string folder_name(const std::string& folder);

/// Writes the files into a folder that is new, or empty but for hidden entries such as `.git`. It overwrites nothing,
/// and after a failure takes back what it made. Reports any problem, and returns the exit status.
int write_scaffold(const std::string& folder, std::span<const ScaffoldFile> files, const Console& console);

} // namespace orrery::cli
