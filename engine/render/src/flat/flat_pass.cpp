#include "flat/flat_pass.hpp"

#include "canvas.hpp"

#include <algorithm>

namespace orrery::render {
namespace {

Color premultiplied(Color color) {
    const float opacity = std::clamp(color.a, 0.F, 1.F);
    return {color.r * opacity, color.g * opacity, color.b * opacity, opacity};
}

void draw_on(VkCommandBuffer commands, Sheet& sheet, Color clear, auto draw) {
    const VkRenderingAttachmentInfo color = sheet.open(commands, clear);
    begin_rendering(commands, sheet.extent(), whole_viewport(sheet.extent()), {&color, 1}, nullptr);
    draw();
    vkCmdEndRendering(commands);
    sheet.close(commands);
}

} // namespace

bool FlatPass::is_blank(const Picture2D& picture) {
    return !picture.lighting.enabled && picture.ui.batches().empty() &&
           std::ranges::all_of(picture.views,
                               [](const View2D& view) { return view.target.empty() && view.list.batches().empty(); });
}

FlatPass::Layer::Layer(const Device& device, Transfers& transfers) : coarse(device, transfers, Canvas::color_format) {}

FlatPass::FlatPass(const Device& device, Transfers& transfers, GpuAssets& assets)
    : device_(device), transfers_(transfers), quads_(device, transfers, assets), targets_(device, transfers) {}

void FlatPass::prepare(Frame& frame, const FramePacket& packet, const Tile& tile, bool over_models) {
    const Picture2D& picture = packet.flat;
    quads_.begin_frame(frame, picture);
    targets_.begin_frame(picture);
    while (layers_.size() > picture.views.size()) layers_.pop_back();
    while (layers_.size() < picture.views.size()) layers_.emplace_back(device_, transfers_);

    bool covered = over_models;
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        const View2D& view = picture.views[i];
        Layer& layer = layers_[i];
        layer.target = nullptr;
        layer.lit_background = layer.content = layer.blocks = {};
        if (view.target.empty()) {
            const Color& color = packet.background;
            layer.background = std::exchange(covered, true) ? Color{0, 0, 0, 0} : Color{color.r, color.g, color.b, 1};
            prepare(layer, view, picture, Placement::of(view, tile.picture, tile.corner, tile.extent));
        } else if (tile.corner == Vec2(0) &&
                   !std::ranges::contains(std::span(picture.views).subspan(i + 1), view.target, &View2D::target)) {
            const VkExtent2D extent = Targets::extent_of(view);
            layer.background = premultiplied(packet.background);
            prepare(layer, view, picture, Placement::of(view, Vec2(extent.width, extent.height), {0, 0}, extent));
            layer.target = &targets_.draw_on(view, picture.paints);
        }
    }
    ui_ = quads_.add(picture.ui, Placement::of({.size = picture.screen}, tile.picture, tile.corner, tile.extent), {},
                     targets_);
    quads_.store();
}

void FlatPass::prepare(Layer& layer, const View2D& view, const Picture2D& picture, const Placement& placement) {
    if (placement.shows_nothing()) return;
    Placement fine_or_coarse = placement;
    const float block_side = view.pixel_size * placement.size.x / view.size.x;
    if (view.pixel_size > 1 && block_side > 1) {
        const Blocks blocks(placement, block_side);
        layer.coarse.fit(blocks.coarse.extent);
        layer.blocks = quads_.add(blocks.quad, &layer.coarse, blocks.pixels, {});
        fine_or_coarse = blocks.coarse;
    } else {
        layer.coarse.release();
    }
    (void)picture;
    layer.content = quads_.add(view.list, fine_or_coarse, {}, targets_);
}

void FlatPass::draw_content(VkCommandBuffer commands, const Layer& layer) const {
    quads_.draw(commands, layer.lit_background);
    quads_.draw(commands, layer.content);
}

void FlatPass::draw_result(VkCommandBuffer commands, const Layer& layer) const {
    if (layer.blocks.count > 0)
        quads_.draw(commands, layer.blocks);
    else
        draw_content(commands, layer);
}

void FlatPass::draw_off_screen(VkCommandBuffer commands) {
    for (Layer& layer : layers_) {
        const bool in_blocks = layer.blocks.count > 0;
        if (in_blocks) draw_on(commands, layer.coarse, layer.background, [&] { draw_content(commands, layer); });
        if (layer.target)
            draw_on(commands, *layer.target, in_blocks ? Color{0, 0, 0, 0} : layer.background,
                    [&] { draw_result(commands, layer); });
    }
}

void FlatPass::draw(VkCommandBuffer commands) const {
    for (const Layer& layer : layers_)
        if (!layer.target) draw_result(commands, layer);
    quads_.draw(commands, ui_);
}

void FlatPass::add_to(RenderStats& stats) const {
    stats.quad_draw_calls = quads_.calls();
    stats.quads = quads_.quads();
}

} // namespace orrery::render
