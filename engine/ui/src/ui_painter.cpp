#include "ui_painter.hpp"

#include <glm/common.hpp>

namespace orrery {
namespace {

constexpr float focus_ring_width = 2;
constexpr float disabled_opacity = 0.4F;

Color toward(Color color, float level, float share) {
    return {glm::mix(color.r, level, share), glm::mix(color.g, level, share), glm::mix(color.b, level, share), color.a};
}

Color faded(Color color, const UiButton& button) {
    if (button.disabled) color.a *= disabled_opacity;
    return color;
}

Color face_of(const UiButton& button) {
    if (button.disabled) return faded(button.color, button);
    if (button.pressed) return button.pressed_color.value_or(toward(button.color, 0, 0.45F));
    if (button.hovered) return button.hover_color.value_or(toward(button.color, 1, 0.1F));
    return button.color;
}

Palette::Swatch part_of(const Palette::Swatch& whole, Vec4 uv_rect) {
    const Vec2 from(uv_rect.x, uv_rect.y), to(uv_rect.z, uv_rect.w);
    const Vec2 start(whole.uv.x, whole.uv.y), span = Vec2(whole.uv.z, whole.uv.w) - start;
    return {whole.paint, whole.size * glm::abs(to - from), Vec4(start + from * span, start + to * span)};
}

TextAlign align_of(const UiText& text, const UiBox& box, UiAnchor anchor) {
    if (text.alignment) return *text.alignment;
    const float across = box.size().x > 0 ? 0 : share_of(anchor).x;
    return across < 0.5F ? TextAlign::Left : across > 0.5F ? TextAlign::Right : TextAlign::Center;
}

VerticalAlign vertical_align_of(const UiText& text, const UiBox& box, UiAnchor anchor) {
    if (text.vertical_align) return *text.vertical_align;
    const float down = box.size().y > 0 ? 0.5F : share_of(anchor).y;
    return down < 0.5F ? VerticalAlign::Top : down > 0.5F ? VerticalAlign::Bottom : VerticalAlign::Middle;
}

} // namespace

bool UiPainter::is_sound(const UiBox& box, std::string_view component, const auto&... values) const {
    if (finite(values...)) return true;
    complaints.warn(box.entity, component, "has a number that is not finite", poses);
    return false;
}

void UiPainter::fill(const Rect& rect, Color color, const Palette::Swatch& swatch) const {
    const Vec2 size = rect.max - rect.min;
    if (size.x <= 0 || size.y <= 0 || color.a <= 0) return;
    picture.ui.add({}, Quad{.corner = to_picture({rect.min.x, rect.max.y}),
                            .across = {size.x, 0},
                            .up = {0, size.y},
                            .uv = swatch.uv,
                            .color = color,
                            .paint = swatch.paint});
}

void UiPainter::frame(const Rect& rect, float width, Color color) const {
    const Vec2 low = glm::min(rect.min + width, rect.max), high = glm::max(rect.max - width, low);
    fill({rect.min, {rect.max.x, low.y}}, color);
    fill({{rect.min.x, high.y}, rect.max}, color);
    fill({{rect.min.x, low.y}, {low.x, high.y}}, color);
    fill({{high.x, low.y}, {rect.max.x, high.y}}, color);
}

void UiPainter::draw(const UiBox& box, const UiPanel& panel) const {
    if (is_sound(box, "ui_panel", panel.color)) fill(box.rect, panel.color);
}

void UiPainter::draw(const UiBox& box, const UiButton& button) const {
    if (const Color face = face_of(button); is_sound(box, "ui_button", face)) fill(box.rect, face);
}

void UiPainter::draw_front(const UiBox& box, const UiButton& button) const {
    if (!is_sound(box, "ui_button", button.font_size, button.label_color, button.focus_color)) return;
    if (!button.label.empty())
        picture.ui.add({}, PacketText{.text = button.label,
                                      .font = fonts.find(button.font_id, assets),
                                      .origin = to_picture(box.middle()),
                                      .size = button.font_size,
                                      .color = faded(button.label_color, button),
                                      .align = TextAlign::Center,
                                      .vertical_align = VerticalAlign::Middle});
    if (button.focused) frame(box.rect, focus_ring_width, button.focus_color);
}

void UiPainter::draw(const UiBox& box, const UiImage& image, UiAnchor anchor, const Material2D* material) const {
    if (!is_sound(box, "ui_image", image.color, image.uv_rect)) return;
    const Palette::Swatch swatch =
        part_of(palette.find({image.texture_id, image.region, material}, assets, picture), image.uv_rect);
    const Vec2 corner = glm::floor(box.rect.min - swatch.size * share_of(anchor) + 0.5F);
    fill(box.size() == Vec2(0) ? Rect{corner, corner + swatch.size} : box.rect, image.color, swatch);
}

void UiPainter::draw(const UiBox& box, const UiProgressBar& bar) const {
    if (!is_sound(box, "ui_progress_bar", bar.value, bar.min, bar.max, bar.color, bar.bg_color, bar.border_color))
        return;
    fill(box.rect, bar.bg_color);
    fill({box.rect.min, box.rect.min + glm::round(box.size() * Vec2(bar.share(), 1))}, bar.color);
    frame(box.rect, 1, bar.border_color);
}

void UiPainter::draw(const UiBox& box, const UiText& text, UiAnchor anchor) const {
    if (text.text.empty() ||
        !is_sound(box, "ui_text", text.font_size, text.color, text.outline.width, text.outline.color))
        return;
    const TextAlign align = align_of(text, box, anchor);
    const VerticalAlign vertical = vertical_align_of(text, box, anchor);
    const Vec2 share = Vec2(static_cast<int>(align), static_cast<int>(vertical)) / 2.F;
    picture.ui.add({}, PacketText{.text = text.text,
                                  .font = fonts.find(text.font_id, assets),
                                  .origin = to_picture(box.rect.min + box.size() * share),
                                  .size = text.font_size,
                                  .color = text.color,
                                  .align = align,
                                  .vertical_align = vertical,
                                  .wrap_width = text.wrap ? box.size().x : 0,
                                  .rich = text.rich,
                                  .bold = text.bold,
                                  .outline = text.outline});
}

} // namespace orrery
