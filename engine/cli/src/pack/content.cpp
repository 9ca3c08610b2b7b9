#include "pack/content.hpp"

#include "pack/copying.hpp"
#include "pack/pack_record.hpp"

#include <orrery/ecs/error.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/written_path.hpp>

#include <fnmatch.h>

#include <algorithm>

namespace orrery::cli {

namespace fs = std::filesystem;

namespace {

// What the author's tools read and write, and no game does.
constexpr const char* authors_files[] = {"*.c",
                                         "*.cc",
                                         "*.cpp",
                                         "*.cxx",
                                         "*.h",
                                         "*.hh",
                                         "*.hpp",
                                         "*.cmake",
                                         "CMakeLists.txt",
                                         "CMakePresets.json",
                                         "jsconfig.json",
                                         "definitions/orrery.lua",
                                         "definitions/orrery.d.ts",
                                         "definitions/scene.schema.json"};

/// A pattern with a slash before its end is for the whole path, and any other for a name at any depth.
bool matches_pattern(std::string pattern, const fs::path& path) {
    while (pattern.ends_with('/')) pattern.pop_back();
    const fs::path subject = pattern.contains('/') ? path : path.filename();
    if (pattern.starts_with("./") || pattern.starts_with('/')) pattern.erase(0, pattern.find('/') + 1);
    return fnmatch(pattern.c_str(), subject.c_str(), FNM_PATHNAME) == 0;
}

class ContentCopier {
public:
    ContentCopier(std::span<const std::string> excluded, fs::path to)
        : excluded_(excluded), unused_(excluded.begin(), excluded.end()), to_(std::move(to)) {}

    /// The patterns that have matched nothing so far.
    const std::vector<std::string>& unused() const { return unused_; }

    /// `place` is from the top of the copy.
    void copy(const fs::path& folder, const fs::path& place) {
        const fs::path real = fs::canonical(folder);
        if (std::ranges::any_of(open_, [&](const fs::path& open) { return is_within(open, real); }))
            throw Error(folder.string() + " is a link to a folder that holds it; remove it, or name it in --exclude");
        open_.push_back(real);
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            const fs::path inner = place / entry.path().filename();
            if (is_left_out(inner)) continue;
            if (!entry.exists())
                throw Error(entry.path().string() + " is a link to nothing; remove it, or name it in --exclude");
            if (entry.is_regular_file())
                copy_for_players(entry, to_ / inner);
            else if (entry.is_directory() && !is_output(entry))
                copy(entry, inner);
        }
        open_.pop_back();
    }

private:
    bool is_left_out(const fs::path& place) {
        const auto matches = [&](const auto& pattern) { return matches_pattern(pattern, place); };
        std::erase_if(unused_, matches);
        return place.filename().string().starts_with('.') || std::ranges::any_of(authors_files, matches) ||
               std::ranges::any_of(excluded_, matches);
    }

    static bool is_output(const fs::path& folder) {
        return fs::exists(folder / "CMakeCache.txt") || PackRecord::read(folder) ||
               (folder.filename() == "build" && fs::exists(folder.parent_path() / package_manifest));
    }

    std::span<const std::string> excluded_;
    std::vector<std::string> unused_;
    fs::path to_;
    /// The folders that are being copied, with no links in their paths.
    std::vector<fs::path> open_;
};

/// Gives the copy of a project file another folder for one of its packages.
void relist_package(const fs::path& copy, const fs::path& root, const PackageFolder& package, const fs::path& place) {
    reflect::Value project = read_json(copy);
    std::error_code ignored;
    for (reflect::Value& entry : project.find("packages")->items()) {
        if (fs::equivalent(root / portable_path(entry.string()), package.path, ignored)) entry = place.string();
    }
    write_text(copy, to_json(project));
}

} // namespace

std::vector<fs::path> copy_content(const Project& project, std::span<const PackageFolder> packages,
                                   std::span<const std::string> excluded, const fs::path& to, Diagnostics& warnings) {
    const fs::path root = fs::absolute(project.file).parent_path();
    ContentCopier copier(excluded, to);
    copier.copy(root, {});

    std::vector<fs::path> copies;
    for (const PackageFolder& package : packages) {
        fs::path place = package.path.lexically_relative(project.file.parent_path()).lexically_normal();
        const bool listed_by_whole_path = std::ranges::any_of(project.packages, [&](const reflect::Value& entry) {
            std::error_code ignored;
            return entry.string().starts_with('/') && fs::equivalent(entry.string(), package.path, ignored);
        });
        if (listed_by_whole_path || place.empty() || *place.begin() == "..") {
            place = fs::path("packages") / package.declared.name;
            while (fs::exists(to / place)) place += '_';
            copier.copy(package.path, place);
            relist_package(to / project.file.filename(), root, package, place);
        }
        // Its folder may be hidden or excluded, for the sake of its sources.
        if (!fs::exists(to / place / package_manifest))
            copy_for_players(package.manifest(), to / place / package_manifest);
        copies.push_back(to / place);
    }
    for (const std::string& pattern : copier.unused())
        warnings.push_back({.severity = Severity::Warning,
                            .file = project.file.string(),
                            .message = "--exclude " + reflect::quote(pattern) +
                                       " left nothing out; a path starts at the project's folder"});
    return copies;
}

} // namespace orrery::cli
