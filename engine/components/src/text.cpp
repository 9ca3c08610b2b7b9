#include <orrery/components/text.hpp>
#include <orrery/reflect.hpp>

#include <algorithm>

namespace orrery {
namespace {

constexpr float size_at_scale_1 = 16;

} // namespace

void TextOutline::describe(reflect::Describe<TextOutline>& type) {
    type.field(&TextOutline::width).range(0).doc("In the units of the font's size, and drawn no wider than that.");
    type.field(&TextOutline::color).doc("It fades with the text's opacity.");
}

void Text::describe(reflect::Describe<Text>& type) {
    type.category("Visuals").doc("Draws text at its entity.");
    type.field(&Text::text).doc("UTF-8. A newline starts a line.");
    type.field(&Text::font_id)
        .asset("font")
        .doc("A TrueType or OpenType file. Empty or `default` is the built-in font.");
    type.field(&Text::font_size).range(0, max_font_size).doc("The font's em, in world units.");
    type.computed(
            "font_scale", [](const Text& self) { return self.font_size / size_at_scale_1; },
            [](Text& self, float scale) { self.font_size = scale * size_at_scale_1; })
        .range(0, max_font_size / size_at_scale_1)
        .doc("The size as a multiple of 16. Given both, font_size counts.");
    type.field(&Text::color).doc("Of what no tag colours. Its opacity is that of the whole text.");
    type.field(&Text::z_order).doc("Higher is on top, among sprites too.");
    type.field(&Text::align).doc("Which point of each line is at the entity.");
    type.field(&Text::vertical_align).doc("Which part of the block of lines is at the entity.");
    type.field(&Text::wrap_width).range(0).doc("The longest that a line may be, in world units. 0 is no limit.");
    type.field(&Text::rich).doc("Reads the tags `[color=...]`, `[b]` and `[wave]`. Off, nothing is markup.");
    type.field(&Text::bold).doc("Thickens all of it.");
    type.field(&Text::outline).doc("A rim around the glyphs.");
    type.field(&Text::y_sort).doc("Within one z_order, a lower y is in front.");
    type.field(&Text::visible).doc("Whether it is drawn.");
    type.load([](Text& text, const reflect::Value& value, reflect::Decoder& decoder) {
        decoder.read_fields(reflect::type_of<Text>(), &text, value);
        if (const reflect::Value& scale = value["font_scale"]; text.font_size == 0 && scale.is_number())
            text.font_size = static_cast<float>(std::clamp<double>(scale.number() * size_at_scale_1, 0, max_font_size));
    });
}

std::string escape_markup(std::string_view text) {
    std::string escaped;
    for (const char c : text) escaped.append(c == '[' ? 2 : 1, c);
    return escaped;
}

} // namespace orrery
