#pragma once

#include "flat/light_pass.hpp"

#include <orrery/render.hpp>

#include <deque>

namespace orrery::render {

/// Draws a packet's 2D picture: its targets and light maps off screen, and then its view and its UI on the canvas.
/// Last come the packet's screen texts.
class FlatPass {
public:
    /// The part of a picture that the canvas holds.
    struct Tile {
        Vec2 picture;
        Vec2 corner;
        VkExtent2D extent;
        float scale; ///< the display's
    };

    /// Whether all that would leave no mark.
    static bool is_blank(const FramePacket& packet);

    FlatPass(const Device& device, Transfers& transfers, GpuAssets& assets);

    /// Comes before the frame's transfers are recorded. The packet must stay as it is until the last draw.
    /// Targets are drawn with a picture's first tile.
    void prepare(Frame& frame, const FramePacket& packet, const Tile& tile, bool over_models);
    /// Comes before the canvas is begun.
    void draw_off_screen(VkCommandBuffer commands);
    /// On the canvas's overlay.
    void draw(VkCommandBuffer commands) const;

    void add_to(RenderStats& stats) const;

private:
    /// One view, and the images that it needs on the way.
    struct Layer {
        Layer(const Device& device, Transfers& transfers);

        Sheet coarse;
        LightPass::Maps lights;
        Sheet* target = nullptr;
        Color clear; ///< premultiplied
        QuadPass::Run lit_background;
        QuadPass::Run content;
        QuadPass::Run blocks;
    };

    void prepare(Layer& layer, const View2D& view, const Picture2D& picture, const Placement& placement,
                 Color background);
    void draw_content(VkCommandBuffer commands, const Layer& layer) const;
    void draw_result(VkCommandBuffer commands, const Layer& layer) const;

    const Device& device_;
    Transfers& transfers_;
    QuadPass quads_;
    LightPass lights_;
    Targets targets_;
    std::deque<Layer> layers_; ///< beside the picture's views
    QuadPass::Run ui_;
    QuadPass::Run screen_texts_;
};

} // namespace orrery::render
