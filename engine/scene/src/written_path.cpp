#include <orrery/reflect/look_alike.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/written_path.hpp>

#include <algorithm>
#include <format>
#include <map>
#include <set>

namespace orrery {
namespace {

namespace fs = std::filesystem;

/// A folder's names, each after its likeness.
struct Listing {
    fs::file_time_type written;
    std::set<std::pair<std::string, std::string>> names;
};

/// It is kept, or a scene that lacks thousands of files would have their folder listed for each.
const Listing& listing_of(const fs::path& folder) {
    constexpr std::size_t most_kept = 64;
    thread_local std::map<fs::path, Listing> kept;
    std::error_code error;
    const fs::file_time_type written = fs::last_write_time(folder, error);
    if (kept.size() == most_kept) kept.clear();
    const auto [place, is_new] = kept.try_emplace(fs::absolute(folder, error));
    Listing& listing = place->second;
    if (!is_new && listing.written == written) return listing;

    listing = {written};
    for (fs::directory_iterator entry(folder, error); !error && entry != end(entry); entry.increment(error)) {
        std::string name = entry->path().filename();
        listing.names.emplace(reflect::likeness(name), std::move(name));
    }
    return listing;
}

/// Empty if the folder has none.
std::string look_alike_in(const fs::path& folder, const std::string& name) {
    constexpr int most_tried = 100;
    const auto& names = listing_of(folder).names;
    const std::string key = reflect::likeness(name);
    auto each = names.lower_bound({key, {}});
    for (int tried = 0; tried < most_tried && each != names.end() && each->first == key; ++tried, ++each)
        if (!reflect::slight_difference(name, each->second).empty()) return each->second;
    return {};
}

} // namespace

std::string portable_path(std::string_view path) {
    std::string text(path);
    std::error_code ignored;
    if (text.starts_with('/') && text.contains('\\') && fs::exists(text, ignored)) return text;
    std::ranges::replace(text, '\\', '/');
    return text;
}

std::string near_miss(const fs::path& folder, std::string_view path) {
    if (path.contains('\0')) return {};
    if (path.find_first_of("\b\f\n\r\t") != std::string_view::npos)
        return R"(; a backslash in it was read as an escape, so write \\ or /)";
    const std::string wanted = portable_path(path);
    if (wanted.find(":/") == 1) return "; it starts with a drive of Windows, so write it as a relative path";

    const fs::path start = folder.empty() ? "." : folder;
    fs::path found;
    std::string_view difference;
    std::error_code ignored;
    for (const fs::path& part : fs::path(wanted)) {
        if (fs::exists(start / found / part, ignored)) {
            found /= part;
            continue;
        }
        const std::string alike = look_alike_in(start / found, part);
        if (alike.empty()) return {};
        difference = reflect::slight_difference(part.native(), alike);
        found /= alike;
    }
    return difference.empty() ? "" : std::format("; there is {}, which {}", reflect::quote(found.native()), difference);
}

} // namespace orrery
