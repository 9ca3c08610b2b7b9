#include "panes/console_pane.hpp"

#include "editing/words.hpp"
#include "widgets/widgets.hpp"

#include <algorithm>
#include <utility>

namespace orrery::editor {
namespace {

struct LevelLook {
    const char* name;
    const char* icon;
    ImU32 tint;
    const char* tip;
};

constexpr LevelLook level_looks[] = {{"console/info", icon::info, color::dim, "Show notes"},
                                     {"console/warnings", icon::warning, color::warning, "Show warnings"},
                                     {"console/errors", icon::error, color::error, "Show errors"}};

} // namespace

void ConsolePane::draw(Context& context) {
    filter(context);
    draw_toolbar(context);
    filter(context);
    ImGui::BeginChild("lines", {}, 0, ImGuiWindowFlags_NoNav);
    if (lines_.empty()) {
        const bool is_filtered = counts_ != decltype(counts_)();
        empty_state(icon::console, is_filtered ? "No line matches" : "Nothing to report",
                    is_filtered ? "" : "The scene's problems and the game's log appear here.");
    }
    const bool at_end = ImGui::GetScrollY() >= ImGui::GetScrollMaxY();
    for_rows_in_sight(lines_.size(), [&](std::size_t line) {
        const WithId id(static_cast<int>(line));
        draw_line(context, *lines_[line]);
    });
    if (at_end && !context.console().messages().empty()) ImGui::SetScrollHereY(1);
    ImGui::EndChild();
}

void ConsolePane::filter(Context& context) {
    const std::array now{context.console().revision(), context.revision()};
    if (!std::exchange(stale_, false) && now == filtered_at_) return;
    filtered_at_ = now;
    lines_.clear();
    counts_ = {};
    const auto consider = [&](const Message& message) {
        const auto level = static_cast<std::size_t>(message.level);
        ++counts_[level];
        if (shows_[level] && matches_search(message.text, search_)) lines_.push_back(&message);
    };
    std::ranges::for_each(context.problems(), consider);
    std::ranges::for_each(context.console().messages(), consider);
}

void ConsolePane::draw_toolbar(Context& context) {
    if (icon_button("console/copy", icon::copy, "Copy these lines")) {
        std::string all;
        for (const Message* line : lines_) all.append(line->text).append("\n");
        ImGui::SetClipboardText(all.c_str());
    }
    ImGui::SameLine(0, px(2));
    if (icon_button("console/clear", icon::trash, "Clear the log. Problems stay until they are mended."))
        context.console().clear();
    toolbar_gap();
    for (std::size_t level = std::size(level_looks); level-- > 0;) {
        const LevelLook& look = level_looks[level];
        if (icon_button(look.name, look.icon, look.tip, shows_[level], shows_[level] ? look.tint : color::faint)) {
            shows_[level] = !shows_[level];
            stale_ = true;
        }
        ImGui::SameLine(0, px(4));
        label(std::to_string(counts_[level]), counts_[level] == 0 ? color::faint : color::text);
        ImGui::SameLine(0, px(10));
    }
    stale_ = search_box("console/search", search_, "Filter") || stale_;
}

void ConsolePane::draw_line(Context& context, const Message& message) {
    const LevelLook& look = level_looks[static_cast<std::size_t>(message.level)];
    const bool leads = static_cast<bool>(context.entity_of(message.about));
    if (ImGui::Selectable("##line", false, ImGuiSelectableFlags_AllowOverlap) && leads) {
        context.selection().set(message.about);
        context.wants_framing = true;
    }
    if (marking()) mark("console/" + message.text);
    if (leads && ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (ImGui::BeginPopupContextItem("menu")) {
        if (menu_item(icon::copy, "Copy Line")) ImGui::SetClipboardText(message.text.c_str());
        ImGui::EndPopup();
    }
    ImGui::SameLine(px(2));
    label(look.icon, look.tint);
    ImGui::SameLine();
    if (message.count > 1) {
        badge(std::to_string(message.count), color::dim);
        ImGui::SameLine();
    }
    if (leads) {
        elided_label(context.label_of(message.about), color::accent, px(140));
        ImGui::SameLine();
    }
    elided_label(message.text, message.level == log::Level::Info ? color::text : look.tint);
}

} // namespace orrery::editor
