#pragma once

#include <string>

namespace orrery {

/// A TrueType or OpenType file, as it is on disk.
struct Font {
    std::string file;
    std::string bytes;
};

} // namespace orrery
