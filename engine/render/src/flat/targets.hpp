#pragma once

#include "flat/sheet.hpp"

#include <orrery/view/picture_2d.hpp>

#include <map>

namespace orrery::render {

/// The textures that views draw, by name. They last from frame to frame.
class Targets {
public:
    /// A larger target is drawn with fewer pixels than it asks for.
    static constexpr float largest_side = 4096;
    static VkExtent2D extent_of(const View2D& view);

    Targets(const Device& device, Transfers& transfers) : device_(device), transfers_(transfers) {}

    /// Drops those that no view of this picture draws.
    void begin_frame(const Picture2D& picture);
    /// What a draw would show, if it came after the views that were given to `draw_on` so far. It may be nothing.
    const Sheet* find(std::string_view name) const;
    /// Where the view is to be drawn. If it shows its own target, that is not the sheet that `find` gave.
    Sheet& draw_on(const View2D& view, std::span<const Paint> paints);

private:
    struct Target {
        std::unique_ptr<Sheet> shown;
        std::unique_ptr<Sheet> spare;
        bool drawn_this_frame = false;
    };

    const Device& device_;
    Transfers& transfers_;
    std::map<std::string, Target, std::less<>> targets_;
};

} // namespace orrery::render
