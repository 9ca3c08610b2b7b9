#include "debug/thread_timeline.hpp"

#include "debug/debug_widgets.hpp"
#include "editing/words.hpp"
#include "widgets/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

namespace orrery::editor {
namespace {

constexpr double least_timeline_extent = 1e-4;
constexpr std::string_view fused_joint = " + ";

float ruler_height() {
    return px(18);
}

ImU32 span_color(const FrameTimes::Span& span) {
    constexpr ImU32 palette[] = {color::accent, color::teal,    color::violet,
                                 color::good,   color::changed, color::warning};
    return span.name == "Sync" ? color::faint : palette[std::hash<std::string>()(span.name) % std::size(palette)];
}

bool span_is_of(const FrameTimes::Span& span, std::string_view system) {
    return std::ranges::any_of(std::views::split(span.name, fused_joint),
                               [system](const auto& part) { return std::string_view(part) == system; });
}

/// 1, 2 or 5 times a power of ten, and no less than `least`.
double tick_step(double least) {
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0})
        if (power * factor >= least) return power * factor;
    return power * 10;
}

} // namespace

float ThreadTimeline::height_for(const FrameTimes::Frame& frame, float room) {
    for (const FrameTimes::Span& span : frame.spans) lanes_ = std::max(lanes_, span.thread + 1);
    return std::min(room, ruler_height() + static_cast<float>(lanes_) * px(21));
}

void ThreadTimeline::steer(float left, float width) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        const double under = std::clamp((io.MousePos.x - left) / width, 0.0F, 1.0F);
        const double extent = std::clamp(extent_ * std::pow(0.75, io.MouseWheel), least_timeline_extent, 1.0);
        from_ += (extent_ - extent) * under;
        extent_ = extent;
    }
    if (ImGui::IsItemActive()) from_ -= io.MouseDelta.x / width * extent_;
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) extent_ = 1;
    from_ = std::clamp(from_, 0.0, 1 - extent_);
}

std::string ThreadTimeline::draw(const FrameTimes::Frame& frame, std::string_view marked, float height) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(px(100), ImGui::GetContentRegionAvail().x), std::max(height, ruler_height() + 1));
    const bool clicked = ImGui::InvisibleButton("timeline", size);
    ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
    mark("pipeline/timeline");
    const float left = corner.x + px(66), right = corner.x + size.x, top = corner.y + ruler_height();
    steer(left, right - left);

    const double length = std::max(frame.seconds, 1e-9), pixels = (right - left) / (length * extent_);
    const auto x_of = [&](double seconds) { return left + static_cast<float>((seconds - from_ * length) * pixels); };

    const float lane = (size.y - ruler_height()) / static_cast<float>(lanes_);
    const WithFont small(Face::Regular, 13);
    const float inset = (lane - ImGui::GetFontSize()) / 2;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled({left, top}, corner + size, color::field);
    for (unsigned thread = 0; thread < lanes_ && inset > -1; ++thread)
        list.AddText({corner.x, std::floor(top + static_cast<float>(thread) * lane + inset)}, color::dim,
                     thread == 0 ? "Main" : std::format("Worker {}", thread).c_str());

    list.PushClipRect({left, corner.y}, corner + size, true);
    const double step = tick_step(px(90) / pixels);
    for (auto tick = static_cast<int>(std::ceil(from_ * length / step)); x_of(tick * step) < right; ++tick) {
        const float x = std::floor(x_of(tick * step));
        list.AddRectFilled({x, corner.y + px(3)}, {x + 1, corner.y + size.y}, color::border);
        if (x + px(48) < right)
            list.AddText({x + px(4), corner.y}, color::dim, tick == 0 ? "0" : duration_text(tick * step).c_str());
    }
    const FrameTimes::Span* pointed = nullptr;
    for (const FrameTimes::Span& span : frame.spans) {
        const ImVec2 min(std::max(left - 2, x_of(span.begin)), top + static_cast<float>(span.thread) * lane + 1);
        const ImVec2 max(std::max(std::min(right + 2, x_of(span.end)) - 1, min.x + 1),
                         min.y + std::max(1.0F, lane - 2));
        if (max.x < left || min.x > right) continue;
        const bool stands_out = span_is_of(span, marked);
        list.AddRectFilled(min, max, color::faded(span_color(span), stands_out ? 0.85F : 0.45F), px(2));
        if (stands_out) list.AddRect(min - ImVec2(1, 1), max + ImVec2(1, 1), color::text, px(2));
        if (const ImVec4 clip(min.x, min.y, max.x - px(2), max.y); max.x - min.x > px(24) && inset >= 0)
            list.AddText(nullptr, 0, {std::floor(min.x + px(4)), std::floor(min.y - 1 + inset)}, color::rgb(0xFFFFFF),
                         span.name.data(), span.name.data() + span.name.size(), 0, &clip);
        if (ImGui::IsItemHovered() && ImGui::IsMouseHoveringRect(min, max + ImVec2(1, 0))) pointed = &span;
    }
    list.PopClipRect();

    if (!pointed) return {};
    if (!ImGui::IsItemActive() && ImGui::BeginTooltip()) {
        label(pointed->name);
        label(std::format("{} in {}{}", duration_text(pointed->end - pointed->begin), pointed->phase,
                          pointed->rows == 0 ? "" : ", " + counted_text(pointed->rows, "row", "rows")),
              color::dim);
        ImGui::EndTooltip();
    }
    const bool dragged = ImGui::GetMouseDragDelta().x != 0;
    return clicked && !dragged ? pointed->name.substr(0, pointed->name.find(fused_joint)) : std::string();
}

} // namespace orrery::editor
