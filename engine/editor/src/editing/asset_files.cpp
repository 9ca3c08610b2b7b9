#include "editing/asset_files.hpp"

#include <orrery/reflect/letter_case.hpp>
#include <orrery/scene/file_names.hpp>

#include <algorithm>
#include <array>
#include <deque>

namespace orrery::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_entries_listed = 30'000;

bool is_foreign_folder(const fs::path& folder) {
    std::error_code ignored;
    const auto holds = [&](std::string_view name) { return fs::exists(folder / name, ignored); };
    return std::ranges::any_of(project_file_names, holds) || holds("CMakeCache.txt");
}

} // namespace

AssetKind kind_of_file(std::string_view path) {
    using enum AssetKind;
    static constexpr std::pair<std::string_view, AssetKind> endings[] = {
        {"scene", Scene},       {"prefab", Prefab},
        {"png", Image},         {"jpg", Image},
        {"jpeg", Image},        {"atlas", Atlas},
        {"gltf", Model},        {"glb", Model},
        {"tmx", Map},           {"tmj", Map},
        {"ttf", Font},          {"otf", Font},
        {"wav", Sound},         {"ogg", Sound},
        {"flac", Sound},        {"mp3", Sound},
        {"lua", Script},        {"js", Script},
        {"material", Material}, {"oga", Sound},
        {"opus", Sound},        {"particle", Particles},
        {"tsx", Part},          {"tsj", Part},
        {"tx", Part},           {"tj", Part},
        {"bin", Part}};
    const std::size_t dot = path.rfind('.');
    for (const auto& [ending, kind] : endings)
        if (dot != path.npos && reflect::same_in_any_case(path.substr(dot + 1), ending)) return kind;
    return Other;
}

bool field_takes(std::string_view field_kind, AssetKind kind) {
    using enum AssetKind;
    static constexpr std::pair<std::string_view, AssetKind> taken[] = {{"image", Image},
                                                                       {"texture", Image},
                                                                       {"texture", Atlas},
                                                                       {"atlas", Atlas},
                                                                       {"model", Model},
                                                                       {"map", Map},
                                                                       {"material", Material},
                                                                       {"font", Font},
                                                                       {"sound", Sound},
                                                                       {"script", Script},
                                                                       {"scene", Scene},
                                                                       {"prefab", Prefab},
                                                                       {"particle file", Particles}};
    return std::ranges::contains(taken, std::pair(field_kind, kind)) ||
           !std::ranges::contains(taken, field_kind, &std::pair<std::string_view, AssetKind>::first);
}

AssetList list_assets(const fs::path& folder) {
    AssetList list;
    std::size_t seen = 0;
    // Breadth first, so that a list which is cut short still has what is near.
    for (std::deque<std::string> waiting{""}; !waiting.empty() && !list.cut_short; waiting.pop_front()) {
        std::error_code error, ignored;
        for (fs::directory_iterator entry(folder / waiting.front(), error);
             !error && entry != fs::directory_iterator() && !list.cut_short; entry.increment(error)) {
            list.cut_short = ++seen == most_entries_listed;
            const std::string name = entry->path().filename().string();
            if (name.starts_with('.')) continue;
            if (!entry->is_directory(ignored))
                list.files.push_back({waiting.front() + name, kind_of_file(name)});
            else if (!entry->is_symlink(ignored) && !is_foreign_folder(entry->path()))
                waiting.push_back(waiting.front() + name + '/');
        }
    }
    std::ranges::sort(list.files, {}, [](const AssetFile& file) {
        const std::string_view path = file.path;
        return std::pair(path.substr(0, path.rfind('/') + 1), path);
    });
    return list;
}

} // namespace orrery::editor
