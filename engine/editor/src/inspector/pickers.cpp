#include "inspector/pickers.hpp"

#include "editing/components.hpp"
#include "editing/new_files.hpp"
#include "editing/words.hpp"
#include "inspector/controls.hpp"
#include "widgets/payloads.hpp"
#include "widgets/widgets.hpp"

#include <orrery/app/app.hpp>
#include <orrery/components/sprite.hpp>

#include <algorithm>

namespace orrery::editor {
namespace {

/// The contents of a popup: a search box over the names. Only one is open at a time.
class SearchedList {
public:
    std::vector<std::string> names;

    /// The place of the name that was picked.
    std::optional<std::size_t> draw(std::string_view current, std::string_view when_empty) {
        const bool appearing = ImGui::IsWindowAppearing();
        if (appearing) {
            search_.clear();
            ImGui::SetKeyboardFocusHere();
        }
        const float width = std::max(px(260), ImGui::GetContentRegionAvail().x);
        if (search_box("picker/search", search_, "Search", width) || appearing) {
            matches_.clear();
            for (std::size_t i = 0; i < names.size(); ++i)
                if (matches_search(names[i], search_)) matches_.push_back(i);
        }
        std::optional<std::size_t> picked;
        if (ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGuiKey_Enter) && !matches_.empty())
            picked = matches_[0];
        const auto lines = static_cast<float>(std::clamp<std::size_t>(names.size(), 2, 12));
        ImGui::BeginChild("rows", {width, lines * ImGui::GetTextLineHeightWithSpacing()});
        if (matches_.empty()) wrapped_label(search_.empty() ? when_empty : "Nothing matches.", color::dim);
        for_rows_in_sight(matches_.size(), [&](std::size_t row) {
            const WithId id(static_cast<int>(row));
            const std::string& name = names[matches_[row]];
            if (selectable_row(name, name == current)) picked = matches_[row];
            if (marking()) mark("choice/" + name);
        });
        ImGui::EndChild();
        if (picked) ImGui::CloseCurrentPopup();
        return picked;
    }

private:
    std::string search_;
    std::vector<std::size_t> matches_;
};

float beside_button(float width) {
    return std::max(px(20), width - ImGui::GetFrameHeight() - px(3));
}

/// The items that make a script, which is named for the selected entity.
std::optional<std::string> new_script_items(Context& context) {
    ImGui::Separator();
    const bool lua = menu_item(icon::add, "New Lua Script"), javascript = menu_item(icon::add, "New JavaScript");
    if (!lua && !javascript) return {};
    const Handle owner = context.selection().primary();
    return write_new_script(context, owner ? context.label_of(owner) : "",
                            lua ? ScriptLanguage::Lua : ScriptLanguage::JavaScript);
}

} // namespace

const char* icon_of(AssetKind kind) {
    switch (kind) {
    case AssetKind::Scene: return icon::scene;
    case AssetKind::Prefab: return icon::prefab;
    case AssetKind::Image:
    case AssetKind::Atlas: return icon::image;
    case AssetKind::Model: return icon::cube;
    case AssetKind::Map: return icon::tiles;
    case AssetKind::Material: return icon::sliders;
    case AssetKind::Font: return icon::text;
    case AssetKind::Sound: return icon::sound;
    case AssetKind::Script: return icon::script;
    case AssetKind::Particles: return icon::particles;
    case AssetKind::Part:
    case AssetKind::Other: break;
    }
    return icon::file;
}

bool asset_control(Context& context, std::string& path, std::string_view field_kind, float width) {
    ImGui::BeginGroup();
    bool changed = settled_text(path, beside_button(width), "none");
    if (!ImGui::IsItemActive()) tooltip(path);
    if (field_takes(field_kind, kind_of_file(dragged_asset())) && ImGui::BeginDragDropTarget()) {
        if (const std::string dropped(dragged_asset()); ImGui::AcceptDragDropPayload(asset_payload)) {
            path = dropped;
            changed = true;
        }
        ImGui::EndDragDropTarget();
    }
    ImGui::SameLine(0, px(2));
    if (icon_button("browse", icon::folder, "Choose a file", false, color::dim)) ImGui::OpenPopup("files");
    if (ImGui::BeginPopup("files")) {
        static SearchedList list;
        if (ImGui::IsWindowAppearing()) {
            list.names.clear();
            for (AssetFile& file : list_assets(context.document().root().folder).files)
                if (field_takes(field_kind, file.kind)) list.names.push_back(std::move(file.path));
            if (field_kind == "texture")
                list.names.append_range(
                    std::array<std::string, 2>{std::string(white_texture), std::string(circle_texture)});
        }
        if (const auto picked = list.draw(path, "There is no file of this kind in the project's folder.")) {
            path = list.names[*picked];
            changed = true;
        }
        if (auto made = field_kind == "script" ? new_script_items(context) : std::nullopt) {
            path = *std::move(made);
            changed = true;
        }
        ImGui::EndPopup();
    }
    ImGui::EndGroup();
    return changed;
}

bool entity_control(Context& context, Value& reference, float width) {
    const Handle target = referred_by(context, reference);
    const bool is_lost = !target && reference.is_string() && !reference.string().empty();
    const std::string name = target ? context.label_of(target) : is_lost ? reference.string() : "none";
    std::optional<Handle> chosen;
    ImGui::BeginGroup();
    if (begin_choice(name, beside_button(width), target ? color::text : is_lost ? color::error : color::faint)) {
        static SearchedList list;
        static std::vector<Handle> handles;
        if (ImGui::IsWindowAppearing()) {
            handles = {Handle()};
            if (context.has_game())
                for (const Entity entity : context.app().world().entities())
                    handles.push_back(context.handle_of(entity));
            else
                for (const NodeId node : context.document().contents().order) handles.push_back({node});
            list.names.clear();
            for (const Handle each : handles) list.names.push_back(each ? context.label_of(each) : "none");
        }
        if (const auto picked = list.draw(name, {})) chosen = handles[*picked];
        ImGui::EndCombo();
    } else if (ImGui::BeginDragDropTarget()) {
        if (ImGui::AcceptDragDropPayload(entity_payload)) chosen = dragged_entity();
        ImGui::EndDragDropTarget();
    }
    ImGui::SameLine(0, px(2));
    {
        const WithDisabled nobody(!target);
        if (icon_button("follow", icon::arrow, "Select it", false, color::dim)) context.selection().set(target);
    }
    ImGui::EndGroup();
    if (!chosen || (*chosen && reference_to(context, *chosen).is_null())) return false;
    reference = reference_to(context, *chosen);
    return true;
}

} // namespace orrery::editor
