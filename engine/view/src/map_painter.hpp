#pragma once

#include "map_paints.hpp"

#include <orrery/components/plane_pose.hpp>

namespace orrery::view {

/// Doubles keep far cells in place when the map's entity is as far the other way.
using MapPose = PlanePose<double>;

/// A tile object or a text object that is visible.
struct ShownObject {
    const MapObject* object;
    MapPose pose;
    MapShading shading;
};

/// Adds maps to the picture. It keeps its memory from frame to frame.
class MapPainter {
public:
    /// What had to be left out.
    struct Faults {
        bool unknown_tile = false;
        bool not_finite = false;
    };

    /// `objects` come in the order of the map's children, and may be reordered.
    Faults draw(const MapPaints::Context& context, const Tilemap& map, const Mat4& pose, MapShading shading,
                std::span<ShownObject> objects);

private:
    /// One layer in one view.
    struct Sheet {
        const Tilemap& map;
        const MapLayer& layer;
        DrawList& list;
        Rect seen;
        double time;
        /// Of the map.
        MapPose own;
        /// Of the layer: with its offset and its parallax.
        MapPose pose;
        /// In the world.
        glm::dvec2 parallax_shift;
        Color color;
        int z;

        /// Not what only touches the edge, as a whole row of tiles often does.
        bool shows(const Rect& part) const {
            return part.min.x < seen.max.x && seen.min.x < part.max.x && part.min.y < seen.max.y &&
                   seen.min.y < part.max.y;
        }
        /// What is seen, in the layer's space.
        std::pair<glm::dvec2, glm::dvec2> seen_locally() const { return pose.local_bounds(seen.min, seen.max); }
        Depth depth(double y) const;
    };
    /// A tile's quad and its bounds, from the point that it stands on.
    struct Look {
        Quad quad;
        Rect bounds;
        /// If so, each cell shows a frame of its own.
        const TileAnimation* scattered;
    };
    struct KnownLook {
        std::uint64_t sheet = 0;
        TileRef tile = 0;
        std::optional<std::uint32_t> frame;
        std::optional<Look> look;
    };

    void draw_cells(const Sheet& sheet);
    void draw_image(const Sheet& sheet);
    /// Fills `picked_` with those that may be seen, from back to front.
    void pick_objects(const Sheet& sheet, std::span<const ShownObject> objects);
    void draw_object(const Sheet& sheet, const ShownObject& shown);
    void draw_text(const Sheet& sheet, const ShownObject& shown, const MapPose& pose, Color color);
    /// With no `box`, as it is in a cell. With no `frame`, as its animation has it now.
    std::optional<Look> look_of(const Sheet& sheet, TileRef tile, const MapPose& pose, std::optional<Vec2> box,
                                std::optional<std::uint32_t> frame = {});

    MapPaints paints_;
    Faults faults_;
    std::vector<PlacedTile> cells_;
    std::vector<std::pair<float, const ShownObject*>> picked_;
    std::vector<Quad> quads_;
    std::vector<KnownLook> looks_;
    std::uint64_t sheets_ = 0;
};

} // namespace orrery::view
