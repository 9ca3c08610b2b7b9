#pragma once

#include "model_draws.hpp"
#include "model_pipelines.hpp"
#include "quality.hpp"
#include "vulkan/frame.hpp"

#include <orrery/render.hpp>

namespace orrery::render {

/// Draws a packet's models, their shadows and its wireframes.
class ModelPass {
public:
    ModelPass(const Device& device, GpuAssets& assets, const Quality& quality);

    /// Culls, and stores what the draws will read. Comes before the frame's transfers are recorded.
    void prepare(Frame& frame, const FramePacket& packet, PictureSize size, float scale);
    /// Comes before the canvas is begun.
    void draw_shadows(VkCommandBuffer commands);
    void draw(VkCommandBuffer commands);

    /// Of the frame last prepared, without the counts of assets.
    RenderStats stats() const;

private:
    void draw(VkCommandBuffer commands, std::span<const Draw> draws, ModelPipelines::Purpose purpose);
    void bind(VkCommandBuffer commands, const ModelDraws::Group& group, bool with_shadows) const;

    const Device& device_;
    GpuAssets& assets_;
    Quality quality_;
    ModelPipelines pipelines_;
    GpuImage shadow_maps_;
    std::array<ImageView, Cascades::count> shadow_layers_;
    Sampler shadow_sampler_;

    ModelDraws draws_;
    Frame::Slice uniforms_;
    Frame::Slice copies_;
    float line_width_ = 1;
};

} // namespace orrery::render
