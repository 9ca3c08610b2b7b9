#include "new/scaffold.hpp"

#include <orrery/scene/diagnostic.hpp>

#include <filesystem>
#include <fstream>
#include <ranges>

namespace orrery::cli {
namespace {

namespace fs = std::filesystem;

/// Why the files cannot go there, or nothing.
std::string obstacle(const fs::path& folder, std::span<const ScaffoldFile> files) {
    std::error_code error;
    if (!fs::exists(fs::symlink_status(folder, error))) return {};
    if (!fs::is_directory(folder, error)) return "this exists, and is no folder";
    for (const ScaffoldFile& file : files)
        if (fs::exists(fs::symlink_status(folder / file.path, error))) return "it has " + file.path + " already";
    for (const fs::path& entry : fs::directory_iterator(folder))
        if (!entry.filename().string().starts_with('.')) return "this folder is not empty";
    return {};
}

void make_folders(const fs::path& folder, std::vector<fs::path>& made) {
    fs::path so_far;
    for (const fs::path& part : folder) {
        so_far /= part;
        if (!fs::is_directory(so_far) && fs::create_directory(so_far)) made.push_back(so_far);
    }
}

} // namespace

std::string folder_name(const std::string& folder) {
    const fs::path whole = fs::absolute(folder).lexically_normal();
    return (whole.has_filename() ? whole : whole.parent_path()).filename().string();
}

int write_scaffold(const std::string& folder, std::span<const ScaffoldFile> files, const Console& console) {
    std::vector<fs::path> made;
    std::string problem;
    try {
        problem = obstacle(folder, files);
        if (!problem.empty()) problem += "; nothing is overwritten, so name a new folder";
        for (const ScaffoldFile& file : problem.empty() ? files : files.first(0)) {
            const fs::path path = fs::path(folder) / file.path;
            make_folders(path.parent_path(), made);
            std::ofstream out(path, std::ios::binary | std::ios::noreplace);
            if (out) made.push_back(path);
            if (!(out << file.content).flush())
                throw fs::filesystem_error({}, path, std::error_code(errno, std::generic_category()));
        }
    } catch (const fs::filesystem_error& error) {
        problem = "cannot write " + error.path1().string() + ": " + error.code().message();
    }
    if (problem.empty()) return exit_done;
    std::error_code ignored;
    for (const fs::path& path : std::views::reverse(made)) fs::remove(path, ignored);
    console.err << Diagnostic{.file = folder, .message = problem}.text() << '\n';
    return exit_failed;
}

} // namespace orrery::cli
