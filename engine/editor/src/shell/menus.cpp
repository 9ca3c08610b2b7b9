// The shell's commands, which are each in a menu and may have keys.
#include "editing/actions.hpp"
#include "panes/create_menu.hpp"
#include "shell/docks.hpp"
#include "shell/prompts.hpp"
#include "shell/shell.hpp"
#include "widgets/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace orrery::editor {
namespace {

constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl, ctrl_shift = ImGuiMod_Ctrl | ImGuiMod_Shift;

std::string keys_text(ImGuiKeyChord keys) {
    const auto key = static_cast<ImGuiKey>(keys & ~ImGuiMod_Mask_);
    if (key == ImGuiKey_None) return {};
    const char* const name = key == ImGuiKey_Equal ? "+" : key == ImGuiKey_Minus ? "−" : ImGui::GetKeyName(key);
    return std::string(keys & ImGuiMod_Ctrl ? "Ctrl+" : "") + (keys & ImGuiMod_Shift ? "Shift+" : "") + name;
}

bool begin_top_menu(const char* name) {
    const ImVec2 at = ImGui::GetCursorScreenPos(), size = ImGui::CalcTextSize(name);
    mark(std::string("menubar/") + name, at + ImVec2(px(8), px(11)), at + size + ImVec2(px(8), px(11)));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(px(10), px(10)));
    const bool open = ImGui::BeginMenu(name);
    ImGui::PopStyleVar();
    return open;
}

} // namespace

Shell::Commands Shell::file_commands() {
    using enum FileFlow::Question;
    const auto later = [this](auto action) { return [this, action] { soon(action); }; };
    const auto browse = [&](FileFlow::Question question) {
        return later([this, question] { flow_.browse(question); });
    };
    const bool readable = context_.document().unreadable().empty();
    return {{"New Scene", icon::scene, ctrl | ImGuiKey_N, browse(NewScene)},
            {"New Project", icon::add, ctrl_shift | ImGuiKey_N, browse(NewProject)},
            {"Open", icon::folder, ctrl | ImGuiKey_O, browse(WhatToOpen)},
            {"Save", icon::save, ctrl | ImGuiKey_S, later([this] { flow_.save(); }), true, false, true},
            {"Save As", nullptr, ctrl_shift | ImGuiKey_S, browse(WhereToSave), readable},
            {"Revert", icon::reset, 0, later([this] { flow_.revert(); }), !context_.document().file().empty()},
            {"Reload Assets", nullptr, ctrl | ImGuiKey_R, later([this] { context_.refresh(); }), !context_.has_game()},
            {"Quit", nullptr, ctrl | ImGuiKey_Q, [this] { ask_to_quit(); }, true, false, true}};
}

Shell::Commands Shell::edit_commands() {
    const Document& document = context_.document();
    const bool any = !context_.selection().empty(), editing = !context_.has_game();
    const auto with = [this](void (*action)(Context&)) { return [this, action] { action(context_); }; };
    const auto named = [](std::string verb, std::string_view step) {
        return step.empty() ? verb : verb.append(" ").append(step);
    };
    const auto copy = [](Context& context) {
        if (const std::string text = copy_selection(context); !text.empty()) ImGui::SetClipboardText(text.c_str());
    };
    const auto cut = [this] {
        const std::string text = copy_selection(context_);
        if (text.empty()) return;
        ImGui::SetClipboardText(text.c_str());
        delete_selection(context_);
    };
    const auto paste_here = [](Context& context) {
        if (const char* const text = ImGui::GetClipboardText(); text && *text) paste(context, text);
    };
    return {{named("Undo", document.undo_label()), icon::undo, ctrl | ImGuiKey_Z, with(undo),
             editing && !document.undo_label().empty()},
            {named("Redo", document.redo_label()), icon::redo, ctrl | ImGuiKey_Y, with(redo),
             editing && !document.redo_label().empty()},
            {"Cut", nullptr, ctrl | ImGuiKey_X, cut, any, false, true},
            {"Copy", nullptr, ctrl | ImGuiKey_C, with(copy), any},
            {"Paste", nullptr, ctrl | ImGuiKey_V, with(paste_here)},
            {"Duplicate", icon::copy, ctrl | ImGuiKey_D, with(duplicate_selection), any},
            {"Delete", icon::trash, ImGuiKey_Delete, with(delete_selection), any},
            {"Select All", icon::select, ctrl | ImGuiKey_A, with(select_all), true, false, true}};
}

Shell::Commands Shell::view_commands() {
    Layout& layout = preferences_.layout;
    Commands commands;
    for (int number = 0; const std::string_view name : pane_names) {
        const auto pane = static_cast<Pane>(number);
        commands.push_back(
            {std::string(name), icon_of(pane), ctrl | (ImGuiKey_1 + number++), [&layout, pane] { layout.show(pane); }});
    }
    const auto zoom = [this](float by) {
        return [this, by] {
            const float wanted = by == 0 ? 1 : std::round((preferences_.zoom + by) * 10) / 10;
            preferences_.zoom = std::clamp(wanted, Preferences::least_zoom, Preferences::most_zoom);
        };
    };
    commands.append_range(
        Commands{{"Fold Bottom Panes", nullptr, ctrl | ImGuiKey_J, [&layout] { layout.folded = !layout.folded; }, true,
                  layout.folded, true},
                 {"Reset Layout", icon::reset, 0, [&layout] { layout = {}; }},
                 {"Larger Text", icon::add, ctrl | ImGuiKey_Equal, zoom(0.1F), true, false, true},
                 {"Smaller Text", icon::minus, ctrl | ImGuiKey_Minus, zoom(-0.1F)},
                 {"Usual Text", nullptr, ctrl | ImGuiKey_0, zoom(0)},
                 {"Controls", icon::keyboard, ImGuiKey_F1, [this] { help_open_ = true; }, true, false, true}});
    return commands;
}

void Shell::menu_items(const Commands& commands) {
    for (const Command& command : commands) {
        if (command.apart) ImGui::Separator();
        if (menu_item(command.icon, command.text, keys_text(command.keys).c_str(), command.enabled, command.checked))
            command.run();
        if (command.keys == (ctrl | ImGuiKey_O)) recent_menu();
    }
    ImGui::EndMenu();
}

void Shell::recent_menu() {
    if (!begin_submenu(icon::clock, "Open Recent", !preferences_.recent.empty())) return;
    for (const std::filesystem::path& file : preferences_.recent) {
        std::error_code ignored;
        // Opening one that is gone would start a new one in its place.
        if (menu_item(nullptr, file.string(), nullptr, std::filesystem::exists(file, ignored)))
            soon([this, file] { flow_.open(file); });
    }
    ImGui::EndMenu();
}

void Shell::menu_bar() {
    // The bar centres its titles by the padding that made it so tall.
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(px(8), px(11)));
    const bool seen = ImGui::BeginMenuBar();
    ImGui::PopStyleVar();
    if (!seen) return;
    ImGui::SetCursorPosX(px(8));
    if (begin_top_menu("File")) menu_items(file_commands());
    if (begin_top_menu("Edit")) menu_items(edit_commands());
    if (begin_top_menu("Add")) {
        // Finding the place costs a pass over the world, so it waits for a click.
        create_menu(context_, ImGui::IsMouseReleased(ImGuiMouseButton_Left) ? viewport_.middle(context_) : Vec3(0), {},
                    viewport_.flat());
        ImGui::EndMenu();
    }
    if (begin_top_menu("Run")) {
        panes_.draw_play_menu();
        ImGui::EndMenu();
    }
    if (begin_top_menu("View")) menu_items(view_commands());

    const float row = ImGui::GetWindowPos().y + px(7);
    float left = ImGui::GetCursorScreenPos().x + px(12);
    const Commands file = file_commands(), edit = edit_commands();
    for (const auto& [name, command] : {std::pair("toolbar/save", &*std::ranges::find(file, "Save", &Command::text)),
                                        std::pair("toolbar/undo", &edit[0]), std::pair("toolbar/redo", &edit[1])}) {
        ImGui::SetCursorScreenPos({left, row});
        ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset = 0;
        const WithDisabled disabled(!command->enabled);
        if (icon_button(name, command->icon, command->text + "  (" + keys_text(command->keys) + ")")) command->run();
        left = ImGui::GetItemRectMax().x + px(2);
    }
    menus_end_ = left;

    const Document& document = context_.document();
    std::string name = name_of(document);
    if (!document.project_file().empty())
        name = document.project_file().parent_path().filename().string() + "  /  " + name;
    const float width = text_width(name), right = ImGui::GetWindowWidth() - px(14);
    if (right - width > ImGui::GetWindowWidth() / 2 + px(260)) {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddText({right - width, row + px(4)}, color::dim, name.c_str());
        if (document.modified()) list.AddText({right - width - px(19), row + px(4)}, color::changed, icon::dot);
    }
    ImGui::EndMenuBar();
}

void Shell::shortcuts() {
    // In the middle of a drag, its step of the history is still open.
    if (ImGui::GetTopMostPopupModal() || ImGui::IsAnyMouseDown()) return;
    const auto offer = [](const Commands& commands) {
        for (const Command& command : commands) {
            const bool redoes = command.keys == (ctrl | ImGuiKey_Y),
                       repeats = redoes || command.keys == (ctrl | ImGuiKey_Z);
            const ImGuiInputFlags flags = ImGuiInputFlags_RouteGlobal | (repeats ? ImGuiInputFlags_Repeat : 0);
            const bool pressed = (command.keys != 0 && ImGui::Shortcut(command.keys, flags)) ||
                                 (redoes && ImGui::Shortcut(ctrl_shift | ImGuiKey_Z, flags));
            if (pressed && command.enabled) command.run();
        }
    };
    // A game may well use Ctrl and a letter.
    if (viewport_.playing()) return;
    offer(file_commands());
    offer(view_commands());
    if (!ImGui::GetIO().WantTextInput) offer(edit_commands());
}

} // namespace orrery::editor
