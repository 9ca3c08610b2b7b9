// What one 2D view shows: quads and texts, which are added in any order and drawn from back to front.
#pragma once

#include <orrery/assets/font.hpp>
#include <orrery/assets/image.hpp>
#include <orrery/components/material.hpp>
#include <orrery/components/text.hpp>
#include <orrery/ecs/entity.hpp>

#include <array>
#include <bit>
#include <memory>
#include <span>

namespace orrery {

struct MaterialGraph;

/// All that colours a quad, but for its own tint.
struct Paint {
    enum class Fill : std::uint8_t {
        Solid,
        Disc,   ///< inscribed in the UVs from 0 to 1, and smooth at any size
        Image,  ///< `image`
        Target, ///< what the view of that `target` drew; nothing, if there is none
    };

    Fill fill = Fill::Solid;
    std::shared_ptr<const Image> image;
    std::string target;
    std::shared_ptr<const Image> normal_map;
    BlendMode blend = BlendMode::Alpha;
    bool nearest = true;
    bool unlit = false;
    /// With a graph, one for each of its parameters and of its textures.
    std::shared_ptr<const MaterialGraph> graph;
    std::vector<Vec4> parameters;
    std::vector<std::shared_ptr<const Image>> graph_textures;

    bool operator==(const Paint&) const = default;
};

/// A place in Picture2D::paints, for this frame.
using PaintId = std::uint32_t;

/// A parallelogram in the world. Its edges may point any way, which is how it is turned, flipped and sheared.
struct Quad {
    Vec2 corner{0, 0};   ///< where the image's (u0, v1) is: upright, the bottom left
    Vec2 across{1, 0};   ///< from there to (u1, v1)
    Vec2 up{0, 1};       ///< and to (u0, v0)
    Vec4 uv{0, 0, 1, 1}; ///< u0, v0, u1, v1, with v down. Filtering takes nothing from outside it.
    Color color;
    PaintId paint = 0;
};

/// A text that the renderer shapes and lays out. Sizes are in its own units, with +Y up.
struct PacketText {
    std::string text;
    std::shared_ptr<const Font> font; ///< with none, the built-in one
    /// Its origin and its two axes, in the world.
    Vec2 origin{0, 0};
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    float size = 16;
    Color color;
    TextAlign align = TextAlign::Left;
    VerticalAlign vertical_align = VerticalAlign::Top;
    float wrap_width = 0;
    bool rich = false;
    bool bold = false;
    TextOutline outline;
    /// For its blending, its light and its graph. The glyphs take the place of the fill.
    PaintId paint = 0;
};

/// Where something is in the order of drawing. A higher z is on top. Within one z, what has a `y` is on top of what has
/// none, and a lower `y` is on top. Then the entity of the higher slot is, and last what was added later.
struct Depth {
    int z = 0;
    std::optional<float> y{};
    Entity entity{};
};

/// Neighbours in the order of drawing that one draw call can take.
struct Batch2D {
    static constexpr std::size_t max_paints = 8;
    enum class Kind : std::uint8_t { Quads, Texts };

    Kind kind = Kind::Quads;
    /// A range of DrawList::order.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    /// Those that its members use. They differ only in `fill`, `image`, `target` and `nearest`.
    std::uint32_t paint_count = 0;
    std::array<PaintId, max_paints> paints{};
};

class DrawList {
public:
    void add(const Depth& depth, const Quad& quad) {
        items_.push_back(item_at(depth, quads_.size() * 2));
        quads_.push_back(quad);
    }
    /// Room for so many quads, which stay together and in order. Fill it before anything else is added.
    std::span<Quad> add(const Depth& depth, std::size_t count);
    void add(const Depth& depth, PacketText text);
    void clear();
    /// Sorts and batches what was added, in linear time. What has a number that is not finite, or a paint that is not
    /// among these, is left out of the order.
    void finish(std::span<const Paint> paints);

    std::span<const Quad> quads() const { return quads_; }
    std::span<const PacketText> texts() const { return texts_; }
    /// From back to front: places in `quads`, or for a batch of texts in `texts`.
    std::span<const std::uint32_t> order() const { return order_; }
    std::span<const Batch2D> batches() const { return batches_; }

private:
    static constexpr std::uint32_t top_bit = 0x8000'0000;

    /// A Depth as three numbers that rise from back to front.
    struct Item {
        std::uint32_t z, y, slot;
        std::uint32_t place; ///< twice an index into quads_, or twice one into runs_ plus 1
    };
    struct Run {
        Batch2D::Kind kind;
        std::uint32_t first, count;
    };

    static Item item_at(const Depth& depth, std::size_t place) {
        // Adding 0 turns -0 into 0. Flipping the other bits of a positive float makes its bits fall as it rises.
        const auto bits = std::bit_cast<std::uint32_t>(depth.y.value_or(0) + 0.F);
        const std::uint32_t y = !depth.y ? 0 : (bits & top_bit) != 0 ? bits : bits ^ ~top_bit;
        return {static_cast<std::uint32_t>(depth.z) ^ top_bit, y, depth.entity.index(),
                static_cast<std::uint32_t>(place)};
    }
    void add_run(const Depth& depth, Batch2D::Kind kind, std::size_t first, std::size_t count);
    void sort_by(std::uint32_t Item::* word);
    void sort_few();
    void sort_many(int place_bits);
    void batch(std::span<const Paint> paints, int place_bits);

    std::vector<Item> items_, spare_items_;
    std::vector<std::uint64_t> keys_, spare_keys_; // the sorted items, each with its place in its low bits
    std::vector<Run> runs_;
    std::vector<PaintId> quad_paints_;
    std::vector<std::uint32_t> latest_batches_; // by paint: how many batches there were when it last joined one
    std::vector<Quad> quads_;
    std::vector<PacketText> texts_;
    std::vector<std::uint32_t> order_;
    std::vector<Batch2D> batches_;
};

} // namespace orrery
