#include "flat/quad_pass.hpp"

#include <orrery/assets/material_graph.hpp>

#include <algorithm>
#include <ranges>

namespace orrery::render {
namespace {

constexpr std::array<std::uint8_t, 4> clear_texel{};

} // namespace

QuadPass::QuadPass(const Device& device, Transfers& transfers, GpuAssets& assets)
    : device_(device),
      assets_(assets),
      pipelines_(device),
      glyphs_(transfers),
      clear_(transfers.upload({1, 1}, VK_FORMAT_R8G8B8A8_SRGB, 1, clear_texel)),
      unused_{assets.flat_sampler(true), clear_.view(), use::sampled.layout} {}

void QuadPass::begin_frame(Frame& frame, const Picture2D& picture) {
    frame_ = &frame;
    picture_ = &picture;
    quads_.clear();
    calls_.clear();
    glyphs_.begin_frame();
}

QuadPass::Call QuadPass::begin_call() const {
    Call call{.first = quads()};
    call.images.fill(unused_);
    return call;
}

void QuadPass::end_call(Call& call, const Paint& paint, const QuadLight& light) {
    call.count = quads() - call.first;
    if (call.count == 0) return;
    if (call.image_count > 0) call.variant |= QuadPipelines::Images;
    if (call.image_count > 1) call.variant |= QuadPipelines::ManyImages;
    if (paint.blend == BlendMode::PremultipliedAlpha) call.variant |= QuadPipelines::Premultiplied;
    if (paint.graph) bind_graph(call, paint);

    if (takes_light(paint)) {
        call.light = light.level;
        const bool bumped = light.bumped_map && paint.normal_map && !(call.variant & QuadPipelines::Glyphs);
        if (bumped) {
            call.normal_map = {assets_.flat_sampler(paint.nearest),
                               assets_.texture(paint.normal_map, Texels::Data).view(), use::sampled.layout};
            call.normals_pipeline =
                pipelines_.get(BlendMode::Alpha, call.variant | QuadPipelines::Normals, paint.graph);
        }
        if (light.map) {
            call.variant |= QuadPipelines::LightMap;
            call.images[QuadPipelines::LightingMap].imageView = bumped ? light.bumped_map : light.map;
        }
    }
    call.pipeline = pipelines_.get(paint.blend, call.variant, paint.graph);
    calls_.push_back(call);
}

void QuadPass::bind_graph(Call& call, const Paint& paint) {
    std::array<Vec4, max_graph_parameters> parameters{};
    std::ranges::copy(paint.parameters | std::views::take(parameters.size()), parameters.begin());
    call.parameters = frame_->store(std::as_bytes(std::span(parameters)));
    for (std::size_t i = 0; i < std::min(paint.graph_textures.size(), max_graph_textures); ++i)
        if (paint.graph_textures[i])
            call.images.at(QuadPipelines::GraphImages +
                           i) = {assets_.flat_sampler(paint.nearest, true),
                                 assets_.texture(paint.graph_textures[i], Texels::Color).view(), use::sampled.layout};
}

QuadPass::Fill QuadPass::bind(Call& call, VkImageView view, VkExtent2D extent, bool nearest) {
    call.images.at(call.image_count) = {assets_.flat_sampler(nearest), view, use::sampled.layout};
    return {call.image_count++ | GpuQuad::image | (nearest ? GpuQuad::nearest : 0U),
            extent.width | extent.height << 16};
}

QuadPass::Fill QuadPass::bind(Call& call, const Paint& paint, const Targets& targets) {
    if (paint.fill == Paint::Fill::Disc) {
        call.variant |= QuadPipelines::Discs;
        return {GpuQuad::disc};
    }
    Fill fill;
    if (paint.fill == Paint::Fill::Target) {
        const Sheet* sheet = targets.find(paint.target);
        fill =
            sheet ? bind(call, sheet->view(), sheet->extent(), paint.nearest) : bind(call, clear_.view(), {1, 1}, true);
    } else if (paint.fill == Paint::Fill::Image && paint.image) {
        const Texels texels = paint.blend == BlendMode::PremultipliedAlpha ? Texels::Color
                              : paint.nearest                              ? Texels::PremultipliedWithoutLevels
                                                                           : Texels::Premultiplied;
        const GpuImage& image = assets_.texture(paint.image, texels);
        fill = bind(call, image.view(), image.shape().extent, paint.nearest);
        if (!paint.nearest) fill.bits |= GpuQuad::has_levels;
    }
    if (paint.blend == BlendMode::Alpha) fill.bits |= GpuQuad::may_overlap;
    return fill;
}

void QuadPass::push(const Quad& quad, Fill fill) {
    const Color color{std::max(quad.color.r, 0.F), std::max(quad.color.g, 0.F), std::max(quad.color.b, 0.F),
                      std::clamp(quad.color.a, 0.F, 1.F)};
    if (color.a < 1) fill.bits &= ~GpuQuad::may_overlap;
    quads_.push_back({quad.corner, quad.across, quad.up, quad.uv, color, fill.bits, fill.image_size});
}

void QuadPass::add_quads(const DrawList& list, const Batch2D& batch, const QuadLight& light, const Targets& targets) {
    Call call = begin_call();
    std::array<Fill, Batch2D::max_paints> fills;
    for (std::uint32_t i = 0; i < batch.paint_count; ++i)
        fills[i] = bind(call, picture_->paints[batch.paints[i]], targets);
    for (const std::uint32_t index : list.order().subspan(batch.first, batch.count)) {
        const Quad& quad = list.quads()[index];
        std::uint32_t slot = 0;
        for (std::uint32_t i = 1; i < batch.paint_count; ++i) slot = batch.paints[i] == quad.paint ? i : slot;
        push(quad, fills[slot]);
    }
    end_call(call, picture_->paints[batch.paints[0]], light);
}

void QuadPass::push_glyphs(Call& call, std::span<const Quad> glyphs, const Paint& paint, const QuadLight& light) {
    for (const Quad& glyph : glyphs) {
        std::uint32_t slot = 0;
        while (slot < call.image_count && call.pages[slot] != glyph.paint) ++slot;
        if (slot == call.pages.size()) {
            end_call(call, paint, light);
            call = begin_call();
            slot = 0;
        }
        call.variant |= QuadPipelines::Glyphs;
        call.pages[slot] = glyph.paint;
        call.image_count = std::max(call.image_count, slot + 1);
        push(glyph, {slot | GpuQuad::image, glyphs_.side_of(glyph.paint) * 0x10001});
    }
}

void QuadPass::add_texts(const DrawList& list, const Batch2D& batch, const Placement& placement,
                         const QuadLight& light) {
    const Paint& paint = picture_->paints[batch.paints[0]];
    Call call = begin_call();
    for (const std::uint32_t index : list.order().subspan(batch.first, batch.count))
        push_glyphs(call, glyphs_.lay_out(list.texts()[index], placement, picture_->time), paint, light);
    end_call(call, paint, light);
}

QuadPass::Run QuadPass::add(std::span<const ScreenText> texts, float scale, Vec2 picture, Vec2 corner,
                            VkExtent2D extent) {
    const std::uint32_t first = calls();
    const Paint plain;
    Call call = begin_call();
    for (const ScreenText& text : texts) push_glyphs(call, glyphs_.lay_out(text, scale, picture), plain, {});
    end_call(call, plain, {});
    return {{.axes = {1, 0, 0, -1}, .origin = -corner, .extent = extent, .area = {{}, extent}}, first, calls() - first};
}

QuadPass::Run QuadPass::add(const DrawList& list, const Placement& placement, const QuadLight& light,
                            const Targets& targets) {
    const std::uint32_t first = calls();
    if (placement.shows_nothing()) return {};
    for (const Batch2D& batch : list.batches())
        if (batch.kind == Batch2D::Kind::Quads)
            add_quads(list, batch, light, targets);
        else
            add_texts(list, batch, placement, light);
    return {placement, first, calls() - first};
}

QuadPass::Run QuadPass::add(const Quad& quad, const Sheet* sheet, const Placement& placement, const QuadLight& light) {
    Call call = begin_call();
    push(quad, sheet ? bind(call, sheet->view(), sheet->extent(), true) : Fill{});
    end_call(call, Paint{}, light);
    return {placement, calls() - 1, 1};
}

void QuadPass::store() {
    glyphs_.upload();
    for (Call& call : calls_)
        if (call.variant & QuadPipelines::Glyphs)
            for (std::uint32_t i = 0; i < call.image_count; ++i)
                call.images[i] = {assets_.flat_sampler(false), glyphs_.view_of(call.pages[i]), use::sampled.layout};
    if (!quads_.empty()) stored_ = frame_->store(std::as_bytes(std::span(quads_)));
}

void QuadPass::draw(VkCommandBuffer commands, const Run& run, bool normals) const {
    if (run.count == 0) return;
    const Placement& place = run.placement;
    const Layout& layout = pipelines_.layout();
    const Vec4 to_screen(1.F / place.size, 0.5F - place.origin / place.size);
    layout.push(commands,
                QuadPlacement{place.axes, place.centre, place.origin, Vec2(place.extent.width, place.extent.height)});
    set_view(commands, whole_viewport(place.extent), place.area);
    vkCmdBindVertexBuffers(commands, 0, 1, &stored_.buffer, &stored_.offset);

    VkPipeline bound = nullptr;
    for (const Call& call : std::span(calls_).subspan(run.first, run.count)) {
        VkPipeline pipeline = normals ? call.normals_pipeline : call.pipeline;
        if (!pipeline) continue;
        if (std::exchange(bound, pipeline) != pipeline)
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);

        std::array<VkWriteDescriptorSet, QuadPipelines::GraphParameters + 1> writes;
        for (std::uint32_t i = 0; i < call.images.size(); ++i) writes[i] = descriptor(i, &call.images[i]);
        if (normals) writes[QuadPipelines::LightingMap].pImageInfo = &call.normal_map;
        const VkDescriptorBufferInfo parameters{call.parameters.buffer, call.parameters.offset,
                                                max_graph_parameters * sizeof(Vec4)};
        writes.back() = descriptor(QuadPipelines::GraphParameters, &parameters);
        const std::size_t used = parameters.buffer ? writes.size() : std::size_t{QuadPipelines::GraphImages};
        device_.push_descriptors(commands, layout, std::span(writes).first(used));

        layout.push(commands, QuadShading{to_screen, call.light, static_cast<float>(picture_->time)},
                    QuadShading::offset);
        vkCmdDraw(commands, 4, call.count, 0, call.first);
    }
}

} // namespace orrery::render
