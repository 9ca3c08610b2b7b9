// The parts of small 2D pictures.
#pragma once

#include "picture.hpp"

namespace orrery::testing {

inline Rgb shown(double r, double g, double b) {
    return {srgb(r), srgb(g), srgb(b)};
}
inline Rgb grey(double level) {
    return shown(level, level, level);
}

inline Quad box(Vec2 centre, Vec2 size, Color color = {}, PaintId paint = 0) {
    return {.corner = centre - size / 2.F, .across = {size.x, 0}, .up = {0, size.y}, .color = color, .paint = paint};
}

/// Red and green, over blue and white, each of `side` texels.
inline std::shared_ptr<Image> quarters(std::uint32_t side = 1) {
    std::vector<std::uint8_t> pixels;
    for (std::uint32_t y = 0; y < 2 * side; ++y)
        for (std::uint32_t x = 0; x < 2 * side; ++x) {
            const Rgb color = std::array{red, green, blue, white}.at(y / side * 2 + x / side);
            for (const int level : {color.r, color.g, color.b, 255}) pixels.push_back(static_cast<std::uint8_t>(level));
        }
    return image(2 * side, std::move(pixels));
}

/// A black screen of 64 x 64, with the origin in its middle.
class FlatTest : public PictureTest {
protected:
    FlatTest() { resize({64, 64}); }

    void resize(Vec2 size) { flat.screen = view().size = size; }
    View2D& view() { return flat.views.back(); }
    View2D& add_target(const std::string& name, Vec2 size) {
        return *flat.views.insert(flat.views.end() - 1, View2D{.target = name, .size = size});
    }
    PaintId paint(Paint paint) {
        flat.paints.push_back(std::move(paint));
        return count_of(flat.paints) - 1;
    }
    PaintId paint(std::shared_ptr<const Image> image, bool nearest) {
        return paint({.fill = Paint::Fill::Image, .image = std::move(image), .nearest = nearest});
    }
    void put(const Quad& quad) { view().list.add({}, quad); }

    Picture look(PictureSize size) {
        flat.finish();
        return picture_ = take(size);
    }
    Picture look() {
        return look({static_cast<std::uint32_t>(flat.screen.x), static_cast<std::uint32_t>(flat.screen.y)});
    }
    /// The pixel of the last look whose bottom left corner is that far from the middle, with +Y up.
    Rgb at(int x, int y) const { return picture_.at(picture_.width() / 2 + x, picture_.height() / 2 - 1 - y); }

    Picture2D& flat = packet.flat;

private:
    static std::uint32_t count_of(const auto& items) { return static_cast<std::uint32_t>(items.size()); }

    Picture picture_;
};

} // namespace orrery::testing
