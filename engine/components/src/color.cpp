#include <orrery/components/color.hpp>
#include <orrery/components/srgb.hpp>
#include <orrery/reflect.hpp>

#include <charconv>
#include <cmath>

namespace orrery {
namespace {

using reflect::Value;

float to_linear(double srgb) {
    return static_cast<float>(srgb_to_linear(srgb));
}

std::optional<Color> from_hex(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 3 && text.size() != 4 && text.size() != 6 && text.size() != 8) return {};
    const std::size_t width = text.size() > 4 ? 2 : 1;
    double parts[4] = {1, 1, 1, 1};
    for (std::size_t i = 0; i * width < text.size(); ++i) {
        const char* const first = text.data() + i * width;
        unsigned level = 0;
        if (std::from_chars(first, first + width, level, 16).ptr != first + width) return {};
        parts[i] = level / (width == 2 ? 255.0 : 15.0);
    }
    return Color{to_linear(parts[0]), to_linear(parts[1]), to_linear(parts[2]), static_cast<float>(parts[3])};
}

} // namespace

void Color::describe(reflect::Describe<Color>& type) {
    type.doc("3 or 4 linear numbers, or sRGB hex");
    type.load([](Color& color, const Value& value, reflect::Decoder& decoder) {
        if (value.is_list() && (value.items().size() == 3 || value.items().size() == 4)) {
            float* const parts[] = {&color.r, &color.g, &color.b, &color.a};
            color.a = 1;
            for (std::size_t i = 0; i < value.items().size(); ++i)
                decoder.read_item(i, reflect::type_of<float>(), parts[i], value.items()[i]);
        } else if (const auto parsed = value.is_string() ? from_hex(value.string()) : std::nullopt) {
            color = *parsed;
        } else {
            decoder.expected("a colour: 3 or 4 numbers, or hex such as \"#ff8000\"", value);
        }
    });
    type.dump([](const Color& color, reflect::Encoder& encoder) {
        return encoder.write(std::array{color.r, color.g, color.b, color.a});
    });
}

} // namespace orrery
