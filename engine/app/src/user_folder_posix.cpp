#include <orrery/app/user_folder.hpp>

#include <cstdlib>
#include <utility>

namespace orrery {
namespace {

/// The XDG specification has a relative path ignored.
std::filesystem::path absolute_path_in(const char* variable) {
    const char* const value = std::getenv(variable);
    return value && *value == '/' ? value : "";
}

} // namespace

std::filesystem::path in_user_folder(UserFolder folder, const std::filesystem::path& name) {
    constexpr std::pair<const char*, const char*> places[] = {{"XDG_DATA_HOME", ".local/share"},
                                                              {"XDG_CONFIG_HOME", ".config"},
                                                              {"XDG_STATE_HOME", ".local/state"},
                                                              {"XDG_CACHE_HOME", ".cache"}};
    const auto [variable, in_home] = places[std::to_underlying(folder)];
    if (const std::filesystem::path set = absolute_path_in(variable); !set.empty()) return set / "orrery" / name;
    const std::filesystem::path home = absolute_path_in("HOME");
    return home.empty() ? home : home / in_home / "orrery" / name;
}

} // namespace orrery
