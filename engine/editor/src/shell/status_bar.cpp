#include "shell/status_bar.hpp"

#include "context.hpp"
#include "editing/words.hpp"
#include "widgets/widgets.hpp"

#include <orrery/app/app.hpp>

#include <algorithm>
#include <format>

namespace orrery::editor {

void StatusBar::draw(Context& context, Layout& layout) {
    if (const std::uint64_t now = context.console().revision(); std::exchange(console_seen_, now) != now)
        document_then_ = context.document().revision();
    const WithFont small(Face::Regular, 14);
    const auto leads_to_console = [&] {
        if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        if (ImGui::IsItemClicked()) layout.show(Pane::Console);
    };
    const std::size_t entities = context.app().world().size(), selected = context.selection().all().size();
    const std::string counts = (selected == 0 ? "" : counted_text(selected, "selected", "selected") + "  ·  ") +
                               counted_text(entities, "entity", "entities");
    const std::vector<Message>& problems = context.problems();
    const bool any_error = std::ranges::contains(problems, log::Level::Error, &Message::level);
    const std::string trouble = problems.empty() ? ""
                                                 : std::format("{} {}", any_error ? icon::error : icon::warning,
                                                               counted_text(problems.size(), "problem", "problems"));
    const float right = text_width(counts) + text_width(trouble) + px(26);

    const float room = std::max(1.F, ImGui::GetContentRegionAvail().x - right - px(20));
    if (const auto& messages = context.console().messages();
        messages.empty() || document_then_ != context.document().revision()) {
        elided_label("F1 lists the controls", color::dim, room);
    } else {
        const log::Level level = messages.back().level;
        elided_label(messages.back().text,
                     level == log::Level::Error     ? color::error
                     : level == log::Level::Warning ? color::warning
                                                    : color::dim,
                     room);
        mark("status/message");
        leads_to_console();
    }
    align_right(right);
    label(trouble, any_error ? color::error : color::warning);
    mark("status/problems");
    leads_to_console();
    ImGui::SameLine(0, px(16));
    label(counts, color::dim);
}

} // namespace orrery::editor
