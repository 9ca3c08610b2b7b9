#pragma once

#include <orrery/assets.hpp>
#include <orrery/view/picture_2d.hpp>

namespace orrery {

/// A resource that turns what components name into the paints of this frame's picture. Equal looks share a paint, so
/// leave those as they are. A file stays loaded for as long as it is asked for in every frame.
class Palette {
public:
    struct Look {
        /// These two are as in a Sprite.
        std::string_view texture_id{};
        std::string_view region{};
        const Material2D* material = nullptr;
        bool unlit = false;
    };
    struct Swatch {
        PaintId paint = 0;
        /// Of the region, the image or the target, in pixels.
        Vec2 size{0, 0};
        /// Where the region is in the image.
        Vec4 uv{0, 0, 1, 1};
    };

    Palette();
    Palette(Palette&&) noexcept;
    Palette& operator=(Palette&&) noexcept;
    ~Palette();

    /// What is missing or damaged gives the placeholder, and one message. In a steady frame it does not allocate.
    Swatch find(const Look& look, const Assets& assets, Picture2D& picture);

    /// For the rest of the frame, the name stands for what the view of that target draws. Cameras2D calls it.
    void add_target(std::string_view name, Vec2 size);
    /// Takes the picture's paints back, and lets go of the files that the last frame did not use. PictureBegin calls
    /// it.
    void begin_frame(Picture2D& picture, TextureFilter default_filter);

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace orrery
