#include "model_pass.hpp"

#include "scene_uniforms.hpp"
#include "vulkan/rendering.hpp"

namespace orrery::render {

using Purpose = ModelPipelines::Purpose;

ModelPass::ModelPass(const Device& device, GpuAssets& assets, const Quality& quality)
    : device_(device),
      assets_(assets),
      quality_(quality),
      pipelines_(device, quality.samples),
      shadow_maps_(device, {.extent = {quality.shadow_map_size, quality.shadow_map_size},
                            .format = shadow_map_format,
                            .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                            .layers = Cascades::count}),
      shadow_sampler_(Sampler::make(device, vkCreateSampler,
                                    {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                     .magFilter = VK_FILTER_LINEAR,
                                     .minFilter = VK_FILTER_LINEAR,
                                     .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                     .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                     .compareEnable = VK_TRUE,
                                     .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL},
                                    "make a sampler")) {
    for (std::uint32_t i = 0; i < Cascades::count; ++i) shadow_layers_[i] = shadow_maps_.layer_view(device, i);
}

void ModelPass::prepare(Frame& frame, const FramePacket& packet, PictureSize size, float scale) {
    const Camera camera(packet.view, static_cast<float>(size.width) / static_cast<float>(size.height));
    const PacketLight* sun = main_light(packet);
    const Cascades cascades = sun ? Cascades(camera, sun->direction, quality_.shadow_map_size) : Cascades();
    draws_.build(packet, camera, sun ? &cascades : nullptr, assets_);

    const VkPhysicalDeviceLimits& limits = device_.properties().limits;
    line_width_ = device_.features().wideLines ? std::clamp(1.25F * scale, 1.0F, limits.lineWidthRange[1]) : 1;
    const float point_size = device_.features().largePoints ? std::clamp(3 * scale, 1.0F, limits.pointSizeRange[1]) : 1;
    const SceneUniforms uniforms(packet, camera, cascades, quality_, point_size);
    uniforms_ = frame.store(std::as_bytes(std::span(&uniforms, 1)));
    copies_ = frame.store(std::as_bytes(draws_.copies()));
}

void ModelPass::draw_shadows(VkCommandBuffer commands) {
    shadow_maps_.barrier(commands, use::sampled.discarded(), use::depth);
    const VkExtent2D extent = shadow_maps_.shape().extent;
    for (std::uint32_t cascade = 0; cascade < Cascades::count; ++cascade) {
        if (!draws_.reads(cascade)) continue;
        const VkRenderingAttachmentInfo depth = depth_attachment(shadow_layers_[cascade], 1);
        begin_rendering(commands, extent, whole_viewport(extent), {}, &depth);
        pipelines_.layout().push(commands, cascade, sizeof(GpuMaterial::Constants));
        draw(commands, draws_.shadows(cascade), Purpose::Shadow);
        vkCmdEndRendering(commands);
    }
    shadow_maps_.barrier(commands, use::depth, use::sampled);
}

void ModelPass::draw(VkCommandBuffer commands) {
    vkCmdSetLineWidth(commands, line_width_);
    draw(commands, draws_.models(), Purpose::Opaque);
    draw(commands, draws_.wireframes(), Purpose::Wireframe);
}

void ModelPass::draw(VkCommandBuffer commands, std::span<const Draw> draws, Purpose purpose) {
    vkCmdBindVertexBuffers(commands, 1, 1, &copies_.buffer, &copies_.offset);
    VkPipeline bound_pipeline = nullptr;
    const ModelDraws::Group* bound_group = nullptr;
    for (const Draw& draw : draws) {
        const ModelDraws::Group& group = draws_.group(draw);
        VkPipeline pipeline = pipelines_.get(purpose == Purpose::Opaque && draw.blended ? Purpose::Blended : purpose,
                                             group.mesh->topology, group.material.variant);
        if (std::exchange(bound_pipeline, pipeline) != pipeline)
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        if (std::exchange(bound_group, &group) != &group) bind(commands, group, purpose != Purpose::Shadow);
        // Both sides of a triangle cast a shadow and have edges.
        if (purpose == Purpose::Opaque)
            vkCmdSetCullMode(commands, group.material.double_sided ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT);
        else
            vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
        vkCmdSetFrontFace(commands, draw.mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
        vkCmdDrawIndexed(commands, group.mesh->index_count, draw.copies, 0, 0, draw.first_copy);
    }
}

void ModelPass::bind(VkCommandBuffer commands, const ModelDraws::Group& group, bool with_shadows) const {
    const VkDescriptorBufferInfo scene{uniforms_.buffer, uniforms_.offset, sizeof(SceneUniforms)};
    const VkDescriptorImageInfo shadows{shadow_sampler_, shadow_maps_.view(), use::sampled.layout};
    const auto& maps = group.material.maps;
    const std::array writes{descriptor(0, &scene),   descriptor(1, &maps[0]), descriptor(2, &maps[1]),
                            descriptor(3, &maps[2]), descriptor(4, &maps[3]), descriptor(5, &maps[4]),
                            descriptor(6, &shadows)};
    device_.push_descriptors(commands, pipelines_.layout(), std::span(writes).first(with_shadows ? writes.size() : 2));
    pipelines_.layout().push(commands, group.material.constants);

    const GpuMesh& mesh = *group.mesh;
    vkCmdBindVertexBuffers(commands, 0, 1, &mesh.buffer, &mesh.vertex_offset);
    vkCmdBindIndexBuffer(commands, mesh.buffer, mesh.index_offset, VK_INDEX_TYPE_UINT32);
}

RenderStats ModelPass::stats() const {
    RenderStats stats{.draw_calls = count_of(draws_.models())};
    for (const Draw& draw : draws_.models()) stats.instances += draw.copies;
    for (std::uint32_t cascade = 0; cascade < Cascades::count; ++cascade) {
        stats.shadow_passes += draws_.reads(cascade) ? 1 : 0;
        stats.shadow_draw_calls += count_of(draws_.shadows(cascade));
    }
    return stats;
}

} // namespace orrery::render
