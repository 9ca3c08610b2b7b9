#include "text_pass.hpp"

#include "canvas.hpp"

#include <array>
#include <ranges>

namespace orrery::render {
namespace {

constexpr std::array descriptors{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER};

} // namespace

TextPass::TextPass(const Device& device, Transfers& transfers)
    : device_(device),
      images_(transfers),
      sampler_(
          Sampler::make(device, vkCreateSampler, {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO}, "make a sampler")),
      layout_(device, descriptors, sizeof picture_size_) {}

void TextPass::prepare(Frame& frame, std::span<const ScreenText> texts, PictureSize size, float scale) {
    picture_size_ = Vec2(size.width, size.height);
    quads_.clear();
    texts_.begin_frame();
    for (const ScreenText& text : texts) texts_.append(text, scale, picture_size_, quads_);
    if (empty()) return;

    images_.update(texts_.pages());
    glyphs_.clear();
    for (const Quad& quad : quads_)
        glyphs_.push_back({Vec4(quad.corner + quad.up, quad.corner + quad.across) * Vec4(1, -1, 1, -1),
                           quad.uv * static_cast<float>(texts_.pages()[quad.paint].side), quad.color});
    stored_ = frame.store(std::as_bytes(std::span(glyphs_)));
}

void TextPass::draw(VkCommandBuffer commands) {
    if (!pipeline_) {
        constexpr VkVertexInputBindingDescription binding{0, sizeof(GpuGlyph), VK_VERTEX_INPUT_RATE_INSTANCE};
        constexpr VkFormat vec4 = VK_FORMAT_R32G32B32A32_SFLOAT;
        constexpr std::array<VkVertexInputAttributeDescription, 3> attributes{
            {{0, 0, vec4, offsetof(GpuGlyph, on_screen)},
             {1, 0, vec4, offsetof(GpuGlyph, in_atlas)},
             {2, 0, vec4, offsetof(GpuGlyph, color)}}};
        pipeline_ = make_pipeline(device_, {.layout = layout_,
                                            .vertex = embedded::text_vert,
                                            .fragment = embedded::text_frag,
                                            .bindings = {&binding, 1},
                                            .attributes = attributes,
                                            .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
                                            .color_format = Canvas::color_format,
                                            .blend = true});
    }
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    layout_.push(commands, picture_size_);
    vkCmdBindVertexBuffers(commands, 0, 1, &stored_.buffer, &stored_.offset);
    std::uint32_t first = 0;
    for (const auto run :
         quads_ | std::views::chunk_by([](const Quad& a, const Quad& b) { return a.paint == b.paint; })) {
        const VkDescriptorImageInfo page{sampler_, images_.view(run.front().paint), use::sampled.layout};
        device_.push_descriptors(commands, layout_, std::array{descriptor(0, &page)});
        const auto count = static_cast<std::uint32_t>(run.size());
        vkCmdDraw(commands, 4, count, 0, first);
        first += count;
    }
}

} // namespace orrery::render
