#include "widgets/mark.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace orrery::editor {
namespace {

std::optional<std::string> collected_marks;

} // namespace

bool marking() {
    return collected_marks.has_value();
}

void mark(std::string_view name) {
    if (!marking() || ImGui::GetCurrentWindowRead()->SkipItems || ImGui::GetCurrentWindowRead()->Hidden) return;
    ImRect seen(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    seen.ClipWithFull(ImGui::GetCurrentWindowRead()->OuterRectClipped);
    if (seen.GetArea() > 0) mark(name, seen.Min, seen.Max);
}

void mark(std::string_view name, const ImVec2& min, const ImVec2& max) {
    if (!marking()) return;
    for (const float number : {min.x, min.y, max.x - min.x, max.y - min.y})
        *collected_marks += std::to_string(std::lround(number)) + ' ';
    std::ranges::replace_copy(name, std::back_inserter(*collected_marks), '\n', ' ');
    *collected_marks += '\n';
}

void set_marking(bool on) {
    collected_marks = on ? std::optional<std::string>("") : std::nullopt;
}

std::string take_marks() {
    return marking() ? std::exchange(*collected_marks, {}) : std::string();
}

} // namespace orrery::editor
