#pragma once

#include <orrery/tiles/tilemap.hpp>
#include <orrery/view/palette.hpp>

namespace orrery::view {

/// What a map, or one of its objects, is shaded by.
struct MapShading {
    const Material2D* material = nullptr;
    bool unlit = false;

    bool operator==(const MapShading&) const = default;
};

/// Finds the paints of a map's images: Palette's, with what only maps have on top.
class MapPaints {
public:
    struct Found {
        PaintId paint = 0;
        Vec2 size{0, 0};
        /// False for a plain fill or the placeholder, which each tile shows whole.
        bool can_be_cut = false;
    };
    struct Context {
        Palette& palette;
        const Assets& assets;
        Picture2D& picture;
    };

    /// What the following calls of `find` are for. All must outlast them.
    void begin(const Context& context, const Tilemap& map, const MapLayer& layer, MapShading shading);
    /// `texture_id` is a field of the map. Asking again for the same one is quick.
    Found find(const std::string& texture_id, const std::optional<Color>& transparent);

private:
    struct Keyed {
        std::weak_ptr<const Image> original;
        std::array<std::uint8_t, 3> color;
        std::shared_ptr<const Image> image;
    };

    Found look_up(const std::string& texture_id, const std::optional<Color>& transparent);
    std::shared_ptr<const Image> without(const std::shared_ptr<const Image>& original, Color color);

    const Context* context_ = nullptr;
    const Tilemap* map_ = nullptr;
    const MapLayer* layer_ = nullptr;
    MapShading shading_;
    std::vector<std::pair<const std::string*, Found>> recent_;
    std::vector<Keyed> keyed_;
};

} // namespace orrery::view
