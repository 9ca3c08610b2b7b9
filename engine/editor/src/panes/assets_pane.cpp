#include "panes/assets_pane.hpp"

#include "editing/actions.hpp"
#include "editing/words.hpp"
#include "inspector/pickers.hpp"
#include "widgets/payloads.hpp"
#include "widgets/widgets.hpp"

#include <utility>

namespace orrery::editor {
namespace {

bool opens_here(AssetKind kind) {
    return kind == AssetKind::Scene || kind == AssetKind::Prefab;
}

bool makes_an_entity(AssetKind kind) {
    return kind != AssetKind::Other && kind != AssetKind::Scene && kind != AssetKind::Material &&
           kind != AssetKind::Font && kind != AssetKind::Part;
}

} // namespace

void AssetsPane::draw(Context& context) {
    if (icon_button("assets/refresh", icon::reset, "Read the assets and prefabs again")) {
        context.refresh();
        next_scan_ = {};
    }
    ImGui::SameLine(0, px(4));
    stale_ = search_box("assets/search", search_, "Search files") || stale_;
    rescan(context);
    if (std::exchange(stale_, false)) arrange();

    ImGui::BeginChild("files", {}, 0, ImGuiWindowFlags_NoNav);
    if (assets_.cut_short) banner(icon::info, "The folder is too large to list whole.", color::dim);
    if (lines_.empty() && !search_.empty())
        empty_state(icon::search, "No file matches");
    else if (lines_.empty())
        empty_state(icon::folder, "No files yet", "Put images, models, sounds and scripts in the project's folder.");
    for_rows_in_sight(lines_.size(), [&](std::size_t line) { draw_line(context, lines_[line]); });
    ImGui::EndChild();
}

void AssetsPane::rescan(Context& context) {
    // A scene without a file has no folder of its own, and the working one may be anything.
    const std::filesystem::path folder = context.document().file().empty() ? "" : context.document().root().folder;
    const auto start = std::chrono::steady_clock::now();
    if (folder == folder_ && (start < next_scan_ || ImGui::IsAnyMouseDown())) return;
    folder_ = folder;
    AssetList found = folder.empty() ? AssetList() : list_assets(folder);
    // A folder that is slow to list is listed seldom.
    next_scan_ = start + std::chrono::seconds(1) + 200 * (std::chrono::steady_clock::now() - start);
    stale_ = stale_ || found.files != assets_.files;
    assets_ = std::move(found);
}

void AssetsPane::arrange() {
    lines_.clear();
    std::string_view previous;
    for (const AssetFile& file : assets_.files) {
        if (!matches_search(file.path, search_)) continue;
        int depth = 0;
        bool hidden = false;
        for (std::size_t end = file.path.find('/'); end != std::string::npos && !hidden;
             end = file.path.find('/', end + 1)) {
            const std::string folder = file.path.substr(0, end + 1);
            if (!previous.starts_with(folder)) lines_.push_back({folder, AssetKind::Other, depth});
            hidden = search_.empty() && folded_.contains(folder);
            ++depth;
        }
        if (!hidden) lines_.push_back({file.path, file.kind, depth});
        previous = file.path;
    }
}

void AssetsPane::draw_line(Context& context, const Line& line) {
    const WithId id(line.path);
    const bool is_folder = line.path.ends_with('/');
    const std::string_view path = std::string_view(line.path).substr(0, line.path.size() - is_folder);
    const bool pressed = ImGui::Selectable("##file", line.path == picked_, ImGuiSelectableFlags_AllowOverlap);
    if (marking()) mark("asset/" + line.path);
    if (pressed) picked_ = line.path;
    if (pressed && is_folder) {
        if (folded_.erase(line.path) == 0) folded_.insert(line.path);
        stale_ = true;
        keep_drawing();
    }
    if (!is_folder && ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(asset_payload, path.data(), path.size(), ImGuiCond_Once);
        label(with_icon(icon_of(line.kind), path));
        ImGui::EndDragDropSource();
    }
    const bool twice = ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    bool opens = twice && opens_here(line.kind), adds = twice && !opens && makes_an_entity(line.kind);
    if (!is_folder && ImGui::BeginPopupContextItem("menu")) {
        opens = menu_item(icon::scene, "Open", nullptr, opens_here(line.kind));
        adds = menu_item(icon::add, "Add to Scene", nullptr, makes_an_entity(line.kind));
        if (menu_item(icon::copy, "Copy Path")) ImGui::SetClipboardText(line.path.c_str());
        ImGui::EndPopup();
    }
    if (opens) context.wants_open = folder_ / path;
    if (adds) create_from_asset(context, path, Vec3(0));

    ImGui::SameLine(px(1) + static_cast<float>(line.depth) * px(14));
    const bool is_open = !search_.empty() || !folded_.contains(line.path);
    label(is_open ? icon::down : icon::right, is_folder ? color::dim : 0);
    ImGui::SameLine(0, px(2));
    label(is_folder ? icon::folder : icon_of(line.kind), is_folder                       ? color::warning
                                                         : line.kind == AssetKind::Other ? color::faint
                                                                                         : color::accent);
    ImGui::SameLine();
    const bool is_edited = folder_ / path == context.document().file();
    const WithFont face(is_edited ? Face::Bold : Face::Regular);
    elided_label(path.substr(path.rfind('/') + 1),
                 is_folder || line.kind != AssetKind::Other ? color::text : color::dim);
}

} // namespace orrery::editor
