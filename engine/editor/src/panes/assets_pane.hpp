#pragma once

#include "context.hpp"
#include "editing/asset_files.hpp"

namespace orrery::editor {

/// The files under the project's folder, or without one the scene's. They open, and drag to fields and to the scene.
class AssetsPane {
public:
    void draw(Context& context);

private:
    struct Line {
        /// A folder's ends in a slash.
        std::string path;
        AssetKind kind = AssetKind::Other;
        int depth = 0;
    };

    void rescan(Context& context);
    void arrange();
    void draw_line(Context& context, const Line& line);

    std::filesystem::path folder_;
    AssetList assets_;
    std::vector<Line> lines_;
    std::set<std::string> folded_;
    std::string search_, picked_;
    bool stale_ = true;
    std::chrono::steady_clock::time_point next_scan_;
};

} // namespace orrery::editor
