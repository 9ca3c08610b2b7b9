#include "text_pass.hpp"

#include "canvas.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <bit>

namespace orrery::render {
namespace {

constexpr float largest_glyph = 1024;
constexpr int largest_atlas = 4096;
constexpr std::size_t tab_columns = 4;
constexpr std::array descriptors{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER};

/// Takes one character off the front. Bytes that are not UTF-8 give U+FFFD, and never swallow what follows them.
char32_t take_character(std::string_view& text) {
    constexpr char32_t replacement = 0xFFFD;
    const auto lead = static_cast<std::uint8_t>(text.front());
    text.remove_prefix(1);
    const int length = std::countl_one(lead);
    if (length == 0) return lead;
    if (length == 1 || length > 4) return replacement;
    char32_t character = lead & (0x7F >> length);
    for (int i = 1; i < length; ++i) {
        if (text.empty() || (text.front() & 0xC0) != 0x80) return replacement;
        character = character << 6 | (text.front() & 0x3F);
        text.remove_prefix(1);
    }
    constexpr std::array<char32_t, 3> least{0x80, 0x800, 0x10000};
    return character < least[length - 2] ? replacement : character;
}

} // namespace

TextPass::TextPass(const Device& device, Transfers& transfers)
    : device_(device),
      transfers_(transfers),
      atlas_(embedded::overlay_font),
      sampler_(
          Sampler::make(device, vkCreateSampler, {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO}, "make a sampler")),
      layout_(device, descriptors, sizeof picture_size_) {}

void TextPass::prepare(Frame& frame, std::span<const ScreenText> texts, PictureSize size, float scale) {
    picture_size_ = Vec2(size.width, size.height);
    const auto lay_out_all = [&] {
        quads_.clear();
        for (const ScreenText& text : texts) lay_out(text, scale);
    };
    lay_out_all();
    // First forget the glyphs of earlier frames. Grow only if this frame's own do not fit.
    for (int side = atlas_.side(); atlas_.full() && side <= largest_atlas; side *= 2) {
        atlas_.reset(side);
        lay_out_all();
    }
    if (empty()) return;

    if (atlas_.take_changed() || !atlas_image_) {
        transfers_.retire(std::exchange(atlas_image_, {}));
        const auto side = static_cast<std::uint32_t>(atlas_.side());
        atlas_image_ = transfers_.upload({side, side}, VK_FORMAT_R8_UNORM, 1, atlas_.pixels());
    }
    stored_ = frame.store(std::as_bytes(std::span(quads_)));
}

void TextPass::lay_out(const ScreenText& text, float scale) {
    const float pixels = std::round(std::min(text.size * scale, largest_glyph));
    if (!(pixels >= 1) || text.text.empty()) return;
    const auto size = static_cast<int>(pixels);
    const GlyphAtlas::Metrics metrics = atlas_.metrics(size);
    const Vec2 cell(metrics.advance, metrics.line_height);
    const Vec2 origin = glm::round(text.position * scale);

    const std::size_t backdrop = quads_.size();
    if (text.backdrop.a > 0) quads_.push_back({{}, Vec4(0.5F), text.backdrop});
    std::size_t column = 0, line = 0;
    Vec2 filled(0, 0); // in cells
    for (std::string_view rest = text.text; !rest.empty();) {
        const char32_t character = take_character(rest);
        if (character == '\n') {
            column = 0;
            ++line;
        } else if (character == '\t') {
            column += tab_columns - column % tab_columns;
        } else if (character != '\r') {
            const Vec2 corner = origin + Vec2(column++, line) * cell;
            filled = glm::max(filled, Vec2(column, line + 1));
            if (std::min(corner.x, corner.y) < -2 * pixels || corner.x > picture_size_.x + pixels ||
                corner.y > picture_size_.y + pixels)
                continue;
            const GlyphAtlas::Glyph glyph = atlas_.glyph(character, size);
            if (glyph.width == 0) continue;
            const Vec2 at = corner + Vec2(glyph.left, metrics.ascent - glyph.top);
            const Vec2 texel(glyph.x, glyph.y), extent(glyph.width, glyph.height);
            quads_.push_back({Vec4(at, at + extent), Vec4(texel, texel + extent), text.color});
        }
    }
    if (text.backdrop.a > 0) {
        const float margin = std::round(pixels / 4);
        quads_[backdrop].on_screen = glm::clamp(Vec4(origin - margin, origin + filled * cell + margin), Vec4(0),
                                                Vec4(picture_size_, picture_size_));
    }
}

void TextPass::draw(VkCommandBuffer commands) {
    if (!pipeline_) {
        constexpr VkVertexInputBindingDescription binding{0, sizeof(Quad), VK_VERTEX_INPUT_RATE_INSTANCE};
        constexpr VkFormat vec4 = VK_FORMAT_R32G32B32A32_SFLOAT;
        constexpr std::array<VkVertexInputAttributeDescription, 3> attributes{{{0, 0, vec4, offsetof(Quad, on_screen)},
                                                                               {1, 0, vec4, offsetof(Quad, in_atlas)},
                                                                               {2, 0, vec4, offsetof(Quad, color)}}};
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
    const VkDescriptorImageInfo atlas{sampler_, atlas_image_.view(), use::sampled.layout};
    device_.push_descriptors(commands, layout_, std::array{descriptor(0, &atlas)});
    layout_.push(commands, picture_size_);
    vkCmdBindVertexBuffers(commands, 0, 1, &stored_.buffer, &stored_.offset);
    vkCmdDraw(commands, 4, count_of(quads_), 0, 0);
}

} // namespace orrery::render
