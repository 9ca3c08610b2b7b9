#include "editing/asset_watch.hpp"

#include "document/document.hpp"
#include "editing/asset_files.hpp"

#include <utility>

namespace orrery::editor {

bool AssetWatch::changed(const Document& document, Clock::time_point now) {
    const bool same_document = std::exchange(document_, document.file()) == document.file();
    // A scene without a file has no folder of its own.
    if (document_.empty() || (same_document && now < next_look_)) return false;

    const Clock::time_point start = Clock::now();
    const std::filesystem::path folder = document.root().folder;
    decltype(files_) found;
    std::error_code ignored;
    for (AssetFile& file : list_assets(folder).files) {
        const std::filesystem::path path = folder / file.path;
        if (file.kind != AssetKind::Other && file.kind != AssetKind::Scene && path != document_)
            found.emplace_back(std::move(file.path), std::filesystem::last_write_time(path, ignored));
    }
    next_look_ = now + std::chrono::seconds(1) + 200 * (Clock::now() - start);
    files_.swap(found);
    return same_document && found != files_;
}

} // namespace orrery::editor
