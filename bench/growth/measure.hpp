#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace growth {

struct Cost {
    double seconds;   ///< of the processor, in the program and in the kernel
    double mebibytes; ///< resident, at the peak
};

/// Runs `orrery` in the folder, with its output in log.txt there. Throws if its status is above `highest_status`.
Cost measure(const std::filesystem::path& folder, std::vector<std::string> arguments, int highest_status);

} // namespace growth
