#include "shell/file_dialog.hpp"

#include "document/document.hpp"
#include "shell/dialog.hpp"
#include "widgets/widgets.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <utility>

namespace orrery::editor {

void FileDialog::start(const Document& document) {
    std::error_code ignored;
    std::filesystem::path folder = document.file().parent_path();
    if (folder.empty()) folder = std::filesystem::current_path(ignored);
    if (asked_ == FileFlow::Question::NewProject && !document.project_file().empty())
        folder = document.project_file().parent_path().parent_path();

    enter(folder);
    if (asked_ == FileFlow::Question::WhereToSave) name_ = document.file().filename().string();
}

void FileDialog::enter(const std::filesystem::path& folder) {
    folder_ = folder;
    entries_ = list_folder(folder_);
    warned_of_.clear();
    wants_focus_ = true;
}

bool FileDialog::list() {
    constexpr const char* icons[] = {icon::folder, icon::settings, icon::scene, icon::prefab};
    std::optional<std::filesystem::path> entered;
    bool chosen = false;
    {
        const WithColor sunken(ImGuiCol_ChildBg, color::field);
        const WithStyle rounded(ImGuiStyleVar_ChildRounding, px(4));
        ImGui::BeginChild("entries", {0, std::min(px(300), ImGui::GetIO().DisplaySize.y * 0.4F)},
                          ImGuiChildFlags_AlwaysUseWindowPadding);
    }
    if (!entries_ || entries_->empty())
        empty_state(icon::folder, entries_ ? "No scenes here" : "This folder cannot be read", entries_.error_or(""));
    for (const FolderEntry& entry : entries_ ? std::span(*entries_) : std::span<FolderEntry>()) {
        const bool is_folder = entry.kind == FolderEntry::Kind::Folder;
        const bool clicked =
            selectable_row(with_icon(icons[static_cast<int>(entry.kind)], entry.name), entry.name == name_,
                           ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_NoAutoClosePopups);
        if (marking()) mark("dialog/entry/" + entry.name);
        if (!clicked) continue;
        const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        if (!is_folder || asked_ == FileFlow::Question::WhatToOpen) name_ = entry.name;
        if (twice && is_folder) entered = folder_ / entry.name;
        chosen = twice && !is_folder;
    }
    ImGui::EndChild();
    if (entered) enter(*entered);
    if (entered && asked_ == FileFlow::Question::WhatToOpen) name_.clear();
    return chosen;
}

void FileDialog::draw(FileFlow& flow, const Document& document) {
    using Question = FileFlow::Question;
    const bool wanted = flow.question() >= Question::WhatToOpen;
    if (std::exchange(asked_, flow.question()) != flow.question() && wanted) {
        name_.clear();
        start(document);
    }
    const Dialog dialog("file", wanted, 620);
    if (!dialog) return;
    const bool opening = asked_ == Question::WhatToOpen, saving = asked_ == Question::WhereToSave;
    dialog.title(opening                        ? "Open"
                 : saving                       ? "Save as"
                 : asked_ == Question::NewScene ? "New scene or prefab"
                                                : "New project");

    if (icon_button("dialog/up", icon::up, "The folder above")) enter(folder_.parent_path());
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    elided_label(folder_.string(), color::dim);
    const bool double_clicked = list();

    ImGui::SetNextItemWidth(-1);
    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::InputTextWithHint("##name", asked_ == Question::NewProject ? "The name of its folder" : "A name or a path",
                             &name_);
    mark("dialog/name");
    const ImGuiID field = ImGui::GetItemID();

    const FileChoice choice =
        choose_file(asked_, folder_, name_, saving && document.contents().is_prefab ? ".prefab" : ".scene");
    const bool replaces = choice.kind == FileChoice::Kind::Replace && choice.path != document.file();
    const bool warned = replaces && warned_of_ == choice.path;
    if (warned)
        label("That file exists. Replace it?", color::warning);
    else
        label(choice.reason, color::dim);

    const char* const verb = warned                                              ? "Replace"
                             : opening || choice.kind == FileChoice::Kind::Enter ? "Open"
                             : saving                                            ? "Save"
                                                                                 : "Create";
    const std::optional<int> pressed = dialog.buttons({{verb, choice.kind != FileChoice::Kind::Refuse}, {"Cancel"}});
    // Enter ends the typing, even where it was no answer.
    if (ImGui::IsKeyPressed(ImGuiKey_Enter, false)) wants_focus_ = true;
    if (pressed == 1) return flow.answer(FileFlow::Answer::Cancel);
    if ((!pressed && !double_clicked) || choice.kind == FileChoice::Kind::Refuse) return;
    if (choice.kind == FileChoice::Kind::Enter) {
        enter(choice.path);
        name_.clear();
        if (ImGuiInputTextState* const typing = ImGui::GetInputTextState(field)) typing->ReloadUserBufAndMoveToEnd();
    } else if (replaces && !warned) {
        warned_of_ = choice.path;
    } else {
        flow.answer(choice.path);
    }
}

} // namespace orrery::editor
