#include "panes/scene_tree_pane.hpp"

#include "editing/actions.hpp"
#include "panes/create_menu.hpp"
#include "viewport/markers.hpp"
#include "widgets/payloads.hpp"
#include "widgets/widgets.hpp"

#include <orrery/app/app.hpp>

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

namespace orrery::editor {
namespace {

float tree_row_height() {
    return std::floor(ImGui::GetFontSize() + px(7));
}

Handle parent_of(Context& context, Handle handle) {
    const Entity entity = context.entity_of(handle);
    return entity ? context.handle_of(context.app().world().parent(entity)) : Handle();
}

/// Takes what is let go over the current drop target. True while something that it would take is held there.
bool accept_in_tree(Context& context, Handle parent, Handle before) {
    constexpr auto flags = ImGuiDragDropFlags_AcceptBeforeDelivery | ImGuiDragDropFlags_AcceptNoDrawDefaultRect;
    if (const ImGuiPayload* held = ImGui::AcceptDragDropPayload(entity_payload, flags)) {
        const Handle dragged = dragged_entity();
        if (dragged == parent || dragged == before) return false;
        if (!held->IsDelivery()) return true;
        if (!context.selection().contains(dragged)) context.selection().set(dragged);
        reparent_selection(context, parent, before);
    } else if (const ImGuiPayload* file = ImGui::AcceptDragDropPayload(asset_payload, flags)) {
        if (!file->IsDelivery()) return true;
        create_from_asset(context, std::string(dragged_asset()), Vec3(0), parent);
    }
    return false;
}

void scroll_while_dragging() {
    if (!ImGui::GetDragDropPayload() || !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) return;
    const float y = ImGui::GetMousePos().y - ImGui::GetWindowPos().y, edge = tree_row_height();
    const float push = y < edge ? y - edge : std::max(0.0F, y - ImGui::GetWindowHeight() + edge);
    if (push == 0) return;
    ImGui::SetScrollY(ImGui::GetScrollY() + push * 40 * std::min(ImGui::GetIO().DeltaTime, 0.05F));
    keep_drawing();
}

} // namespace

void SceneTreePane::draw(Context& context) {
    if (!context.document().unreadable().empty()) return draw_unreadable(context);
    if (icon_button("tree/add", icon::add, "Create an entity")) ImGui::OpenPopup("create");
    if (ImGui::BeginPopup("create")) {
        create_menu(context, Vec3(0), {});
        ImGui::EndPopup();
    }
    ImGui::SameLine(0, px(4));
    search_box("tree/search", search_, "Name or component");

    if (std::exchange(problems_revision_, context.revision()) != context.revision()) {
        problems_.clear();
        for (const Message& problem : context.problems())
            if (const Message*& worst = problems_[problem.about]; !worst || worst->level < problem.level)
                worst = &problem;
    }
    ImGui::BeginChild("rows", {}, 0, ImGuiWindowFlags_NoNav);
    draw_rows(context);
    ImGui::EndChild();
    if (std::exchange(opens_menu_, false)) ImGui::OpenPopup("menu");
    if (ImGui::BeginPopup("menu")) {
        draw_menu(context);
        ImGui::EndPopup();
    }
}

void SceneTreePane::draw_unreadable(Context& context) {
    banner(icon::error, Message::of(context.document().unreadable().front()).text, color::error);
    empty_state(icon::file, "The file cannot be read",
                "It is left as it is. Mend it in a text editor, and it opens here when you save it there.");
}

void SceneTreePane::draw_rows(Context& context) {
    const float height = tree_row_height();
    if (ImGui::IsWindowFocused() && !ImGui::GetIO().WantTextInput && !renaming_) take_keys(context);
    rows_.update(context, search_);
    // F2 works from any pane, but a running game may want the key.
    if (ImGui::IsKeyPressed(ImGuiKey_F2, false) && !ImGui::GetIO().WantTextInput &&
        !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) && (ImGui::IsWindowFocused() || !context.has_game()))
        start_renaming(context, context.selection().primary());
    // What was just created is not in the world until the next frame.
    if (const Handle picked = context.selection().primary();
        selection_revision_ != context.selection().revision() && (!picked || context.entity_of(picked))) {
        selection_revision_ = context.selection().revision();
        rows_.reveal(context, picked);
        rows_.update(context, search_);
        const std::size_t place = rows_.place_of(picked);
        const float top = static_cast<float>(place) * height;
        if (place != rows_.rows().size())
            ImGui::SetScrollY(std::min(top, std::max(ImGui::GetScrollY(), top + height - ImGui::GetWindowHeight())));
    }

    const WithStyle tight(ImGuiStyleVar_ItemSpacing, ImVec2(px(6), 0));
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows_.rows().size()), height);
    if (const std::size_t place = renaming_ ? rows_.place_of(renaming_) : SIZE_MAX; place < rows_.rows().size())
        clipper.IncludeItemByIndex(static_cast<int>(place));
    else
        renaming_ = {};
    while (clipper.Step())
        for (int place = clipper.DisplayStart; place < clipper.DisplayEnd; ++place) draw_row(context, place);

    const ImVec2 below = ImGui::GetCursorScreenPos(), room = ImGui::GetContentRegionAvail();
    if (rows_.rows().empty()) {
        if (search_.empty())
            empty_state(icon::tree, "The scene is empty",
                        "Press + to create an entity, or drag a file here from Assets.");
        else
            empty_state(icon::search, "No entity matches");
        ImGui::SetCursorScreenPos(below);
    }
    if (ImGui::InvisibleButton("below", {std::max(room.x, 1.0F), std::max(room.y, height)}))
        context.selection().clear();
    mark("tree/below");
    if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
        menu_for_ = {};
        opens_menu_ = true;
    }
    if (ImGui::BeginDragDropTarget()) {
        if (accept_in_tree(context, {}, {}))
            ImGui::GetWindowDrawList()->AddRectFilled(below, below + ImVec2(room.x, px(2)), color::accent);
        ImGui::EndDragDropTarget();
    }
    scroll_while_dragging();
}

void SceneTreePane::draw_row(Context& context, std::size_t place) {
    const TreeRows::Row& row = rows_.rows()[place];
    const WithId id(static_cast<int>(place));
    const float width = std::max(1.0F, ImGui::GetContentRegionAvail().x);
    const float indent = std::min(static_cast<float>(row.depth) * px(14), std::max(0.0F, width - px(130)));
    if (row.handle == renaming_) return draw_name_field(context, indent + px(32));

    // Selecting waits for the release, so that a row can be dragged to a field of the entity that is selected.
    const bool released = ImGui::InvisibleButton("row", {width, tree_row_height()});
    const ImGuiIO& io = ImGui::GetIO();
    const bool on_arrow = row.has_children && io.MousePos.x - ImGui::GetItemRectMin().x < indent + px(18) &&
                          io.MousePos.x - ImGui::GetItemRectMin().x >= indent;
    if (marking()) mark("tree/" + context.label_of(row.handle));
    paint_row(context, row, indent);
    if (released && on_arrow) {
        rows_.set_open(row.handle, !row.open);
        keep_drawing();
    } else if (released && !ImGui::GetDragDropPayload()) {
        click(context, place, io.KeyCtrl, io.KeyShift);
        if (io.MouseClickedLastCount[ImGuiMouseButton_Left] == 2 && !io.KeyCtrl) context.wants_framing = true;
    }
    if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
        if (!context.selection().contains(row.handle)) click(context, place, false, false);
        menu_for_ = row.handle;
        opens_menu_ = true;
    }
    if (ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceNoHoldToOpenOthers)) {
        ImGui::SetDragDropPayload(entity_payload, &row.handle, sizeof row.handle, ImGuiCond_Once);
        const std::size_t count = context.selection().contains(row.handle) ? context.selection().all().size() : 1;
        label(count == 1 ? context.label_of(row.handle) : std::format("{} entities", count));
        ImGui::EndDragDropSource();
    }
    take_drops(context, place);
}

void SceneTreePane::paint_row(Context& context, const TreeRows::Row& row, float indent) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
    const bool selected = context.selection().contains(row.handle);
    if (selected || ImGui::IsItemHovered())
        list.AddRectFilled(min, max, selected ? color::selected : color::raised, px(3));
    for (int level = 0; static_cast<float>(level) * px(14) + 1 < indent; ++level) {
        const float x = std::floor(min.x + static_cast<float>(level) * px(14) + px(8));
        list.AddRectFilled({x, min.y}, {x + 1, max.y}, color::faded(color::faint, 0.35F));
    }

    const Node* const node = row.handle.is_node() ? context.document().find(row.handle.node) : nullptr;
    const Entity entity = context.entity_of(row.handle);
    const bool is_copy = node && is_prefab_copy(*node);
    const ImVec2 at(min.x + indent, std::floor((min.y + max.y - ImGui::GetFontSize()) / 2));
    if (row.has_children) list.AddText(at + ImVec2(px(1), 0), color::dim, row.open ? icon::down : icon::right);
    list.AddText(at + ImVec2(px(18), 0), is_copy || row.handle.part != 0 ? color::teal : color::accent,
                 is_copy  ? icon::prefab
                 : entity ? icon_of(context.app().world(), entity)
                          : icon::entity);

    const auto problem = context.has_game() ? problems_.end() : problems_.find(row.handle);
    const float right = max.x - (problem == problems_.end() ? 0 : px(20));
    const std::string whole = context.label_of(row.handle), name = whole.substr(0, whole.find('\n'));
    const ImVec4 clip(min.x, min.y, right, max.y);
    list.AddText(nullptr, 0, at + ImVec2(px(39), 0),
                 !row.matches ? color::faint
                 : node       ? color::text
                              : color::dim,
                 name.data(), name.data() + name.size(), 0, &clip);
    if (problem == problems_.end()) return;
    const bool is_error = problem->second->level == log::Level::Error;
    list.AddText({right + px(2), at.y}, is_error ? color::error : color::warning,
                 is_error ? icon::error : icon::warning);
    tooltip(problem->second->text);
}

// The middle of a row takes children, and its edges siblings.
void SceneTreePane::take_drops(Context& context, std::size_t place) {
    if (!ImGui::BeginDragDropTarget()) return;
    const std::span<const TreeRows::Row> rows = rows_.rows();
    const TreeRows::Row& row = rows[place];
    const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
    const float share = (ImGui::GetMousePos().y - min.y) / (max.y - min.y);
    const bool above = share < 0.25F, below = share > 0.75F && !row.open;
    Handle before = above ? row.handle : Handle();
    if (below)
        if (const auto next =
                std::ranges::find_if(rows.subspan(place + 1), [&](auto& one) { return one.depth <= row.depth; });
            next != rows.end() && next->depth == row.depth)
            before = next->handle;
    if (accept_in_tree(context, above || below ? parent_of(context, row.handle) : row.handle, before)) {
        const float y = above ? min.y : max.y - px(2), left = min.x + static_cast<float>(row.depth) * px(14);
        if (above || below)
            ImGui::GetWindowDrawList()->AddRectFilled({left, y}, {max.x, y + px(2)}, color::accent);
        else
            ImGui::GetWindowDrawList()->AddRect(min, max, color::accent, px(3));
    }
    ImGui::EndDragDropTarget();
}

void SceneTreePane::click(Context& context, std::size_t place, bool toggles, bool extends) {
    Selection& selection = context.selection();
    const std::span<const TreeRows::Row> rows = rows_.rows();
    const std::size_t from = rows_.place_of(selection.contains(anchor_) ? anchor_ : selection.primary());
    if (extends && from != rows.size()) {
        anchor_ = rows[from].handle;
        if (!toggles) selection.clear();
        for (std::size_t at = from; at != place; at += from < place ? 1 : SIZE_MAX) selection.add(rows[at].handle);
        return selection.add(rows[place].handle);
    }
    anchor_ = rows[place].handle;
    if (toggles)
        selection.toggle(anchor_);
    else
        selection.set(anchor_);
}

void SceneTreePane::take_keys(Context& context) {
    const std::span<const TreeRows::Row> rows = rows_.rows();
    const auto pressed = [](ImGuiKey key) { return ImGui::IsKeyPressed(key); };
    const int page = static_cast<int>(ImGui::GetWindowHeight() / tree_row_height()),
              all = static_cast<int>(rows.size());
    const int move = pressed(ImGuiKey_DownArrow) - pressed(ImGuiKey_UpArrow) +
                     page * (pressed(ImGuiKey_PageDown) - pressed(ImGuiKey_PageUp)) +
                     all * (pressed(ImGuiKey_End) - pressed(ImGuiKey_Home));
    const int fold = pressed(ImGuiKey_RightArrow) - pressed(ImGuiKey_LeftArrow);
    if (rows.empty() || (move == 0 && fold == 0)) return;
    const auto place = static_cast<int>(rows_.place_of(context.selection().primary()));
    if (place == all) return click(context, 0, false, false);
    const TreeRows::Row& row = rows[place];
    if (move != 0)
        click(context, std::clamp(place + move, 0, all - 1), false, ImGui::GetIO().KeyShift);
    else if (row.has_children && row.open != (fold > 0))
        rows_.set_open(row.handle, fold > 0);
    else if (const Handle parent = parent_of(context, row.handle); fold < 0 && parent)
        context.selection().set(parent);
}

void SceneTreePane::start_renaming(Context& context, Handle handle) {
    const Entity entity = context.entity_of(handle);
    if (!entity) return;
    renaming_ = handle;
    new_name_ = context.app().world().name(entity);
    renaming_frames_ = 0;
}

void SceneTreePane::draw_name_field(Context& context, float indent) {
    const WithStyle slim(ImGuiStyleVar_FramePadding, ImVec2(px(7), (tree_row_height() - ImGui::GetFontSize()) / 2));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + indent);
    ImGui::SetNextItemWidth(-1);
    if (renaming_frames_ == 0) ImGui::SetKeyboardFocusHere();
    ImGui::InputText("##name", &new_name_, ImGuiInputTextFlags_AutoSelectAll);
    mark("tree/rename");
    // The focus takes a frame or two to arrive.
    if (ImGui::IsItemActive()) {
        renaming_frames_ = 3;
        return;
    }
    keep_drawing();
    if (++renaming_frames_ <= 3) return;
    if (ImGui::IsItemDeactivatedAfterEdit() && !ImGui::IsKeyPressed(ImGuiKey_Escape))
        rename(context, renaming_, new_name_);
    renaming_ = {};
}

void SceneTreePane::draw_menu(Context& context) {
    const bool edits_document = !context.has_game(), on_node = menu_for_.is_node() && edits_document;
    if (begin_submenu(icon::add, menu_for_ ? "Add Child" : "Create", menu_for_.part == 0)) {
        create_menu(context, Vec3(0), menu_for_);
        ImGui::EndMenu();
    }
    mark("tree/create");
    if (const char* const text = menu_item(nullptr, menu_for_ ? "Paste as Child" : "Paste", nullptr, edits_document)
                                     ? ImGui::GetClipboardText()
                                     : nullptr)
        paste(context, text, menu_for_);
    if (!menu_for_) return;
    ImGui::Separator();
    if (menu_item(icon::edit, "Rename", "F2", on_node || !edits_document)) start_renaming(context, menu_for_);
    if (menu_item(icon::copy, "Duplicate", "Ctrl+D", on_node)) duplicate_selection(context);
    if (menu_item(nullptr, "Copy", "Ctrl+C", menu_for_.is_node()))
        ImGui::SetClipboardText(copy_selection(context).c_str());
    if (menu_item(icon::focus, "Frame", "F")) context.wants_framing = true;
    if (menu_item(icon::prefab, "Save as Prefab", nullptr, on_node)) save_as_prefab(context, menu_for_);
    ImGui::Separator();
    if (menu_item(icon::trash, "Delete", "Del", on_node || !edits_document)) delete_selection(context);
}

} // namespace orrery::editor
