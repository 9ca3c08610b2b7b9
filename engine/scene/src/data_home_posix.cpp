#include "data_home.hpp"

#include <cstdlib>

namespace orrery::scene {

// The XDG specification has a relative path ignored.
std::filesystem::path data_home() {
    if (const char* const set = std::getenv("XDG_DATA_HOME"); set && *set == '/') return set;
    const char* const home = std::getenv("HOME");
    return home && *home == '/' ? std::filesystem::path(home) / ".local/share" : std::filesystem::path();
}

} // namespace orrery::scene
