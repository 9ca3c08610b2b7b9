#include "pack/pack_folder.hpp"

#include "pack/pack_record.hpp"

#include <orrery/ecs/error.hpp>
#include <orrery/reflect/text.hpp>

namespace orrery::cli {

namespace fs = std::filesystem;

namespace {

/// With the record last.
std::vector<fs::path> shown_entries(const fs::path& folder) {
    std::vector<fs::path> entries;
    for (const fs::path& entry : fs::directory_iterator(folder))
        if (!entry.filename().string().starts_with('.'))
            entries.insert(entry.filename() == PackRecord::file_name ? entries.end() : entries.begin(), entry);
    return entries;
}

} // namespace

std::vector<std::string> files_in(const fs::path& folder) {
    std::vector<std::string> files;
    const auto is_folder = [](const fs::path& path) { return fs::is_directory(fs::symlink_status(path)); };
    for (const fs::path& entry : shown_entries(folder)) {
        if (!is_folder(entry)) {
            files.push_back(entry.filename());
            continue;
        }
        for (const fs::path& inner : fs::recursive_directory_iterator(entry))
            if (!is_folder(inner)) files.push_back(inner.lexically_relative(folder));
    }
    return files;
}

PackFolder::PackFolder(fs::path folder) : folder_(std::move(folder)), draft_(folder_ / ".packing") {
    if (fs::is_directory(folder_)) {
        const std::optional<PackRecord> earlier = PackRecord::read(folder_);
        for (const std::string& file : files_in(folder_))
            if (!earlier || (file != PackRecord::file_name && !earlier->files.contains(reflect::printable(file))))
                throw Error(folder_.string() + " has " + file +
                            ", which no pack put there; nothing is overwritten, so name a new folder");
    } else if (fs::exists(fs::symlink_status(folder_))) {
        throw Error(folder_.string() + " exists, and is no folder");
    }
    for (fs::path each = folder_; !fs::exists(each); each = each.parent_path()) made_.push_back(each);
    fs::remove_all(draft_); // of a run that was killed
    fs::create_directories(draft_);
}

PackFolder::~PackFolder() {
    std::error_code ignored;
    fs::remove_all(draft_, ignored);
    for (const fs::path& folder : made_) fs::remove(folder, ignored);
}

// In this order, whatever is in the folder at any moment is in its record.
void PackFolder::commit() {
    for (const fs::path& entry : shown_entries(folder_)) fs::remove_all(entry);
    fs::rename(draft_ / PackRecord::file_name, folder_ / PackRecord::file_name);
    for (const fs::path& entry : shown_entries(draft_)) fs::rename(entry, folder_ / entry.filename());
    made_.clear();
}

} // namespace orrery::cli
