#include "flat/flat_pass.hpp"

#include "canvas.hpp"

#include <algorithm>

namespace orrery::render {
namespace {

constexpr Color nothing{0, 0, 0, 0};

Color premultiplied(Color color) {
    const float opacity = std::clamp(color.a, 0.F, 1.F);
    return {color.r * opacity, color.g * opacity, color.b * opacity, opacity};
}

bool has_normal_maps(const DrawList& list, std::span<const Paint> paints) {
    return std::ranges::any_of(list.batches(), [&](const Batch2D& batch) {
        const Paint& paint = paints[batch.paints[0]];
        return batch.kind == Batch2D::Kind::Quads && paint.normal_map && takes_light(paint);
    });
}

} // namespace

bool FlatPass::is_blank(const FramePacket& packet) {
    const Picture2D& picture = packet.flat;
    return packet.texts.empty() && !picture.lighting.enabled && picture.ui.batches().empty() &&
           std::ranges::all_of(picture.views,
                               [](const View2D& view) { return view.target.empty() && view.list.batches().empty(); });
}

FlatPass::Layer::Layer(const Device& device, Transfers& transfers)
    : coarse(device, transfers, Canvas::color_format), lights(device, transfers) {}

FlatPass::FlatPass(const Device& device, Transfers& transfers, GpuAssets& assets)
    : device_(device),
      transfers_(transfers),
      quads_(device, transfers, assets),
      lights_(device, assets),
      targets_(device, transfers) {}

void FlatPass::prepare(Frame& frame, const FramePacket& packet, const Tile& tile, bool over_models) {
    const Picture2D& picture = packet.flat;
    quads_.begin_frame(frame, picture);
    lights_.begin_frame();
    targets_.begin_frame(picture);
    while (layers_.size() > picture.views.size()) layers_.pop_back();
    while (layers_.size() < picture.views.size()) layers_.emplace_back(device_, transfers_);

    bool covered = over_models;
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        const View2D& view = picture.views[i];
        Layer& layer = layers_[i];
        layer.target = nullptr;
        layer.lit_background = layer.content = layer.blocks = {};
        layer.lights.call_count = 0;
        if (view.target.empty()) {
            Color background = packet.background;
            background.a = std::exchange(covered, true) ? 0 : 1;
            prepare(layer, view, picture, Placement::of(view, tile.picture, tile.corner, tile.extent), background);
        } else if (tile.corner == Vec2(0) &&
                   !std::ranges::contains(std::span(picture.views).subspan(i + 1), view.target, &View2D::target)) {
            const VkExtent2D extent = Targets::extent_of(view);
            prepare(layer, view, picture, Placement::of(view, Vec2(extent.width, extent.height), {0, 0}, extent),
                    packet.background);
            layer.target = &targets_.draw_on(view, picture.paints);
        }
    }
    ui_ = quads_.add(picture.ui, Placement::of({.size = picture.screen}, tile.picture, tile.corner, tile.extent), {},
                     targets_);
    screen_texts_ = quads_.add(packet.texts, tile.scale, tile.picture, tile.corner, tile.extent);
    quads_.store();
    lights_.store(frame);
}

void FlatPass::prepare(Layer& layer, const View2D& view, const Picture2D& picture, const Placement& placement,
                       Color background) {
    layer.clear = premultiplied(background);
    if (placement.shows_nothing()) return;
    Placement drawn = placement;
    const float block_side = view.pixel_size * placement.size.x / view.size.x;
    if (view.pixel_size > 1 && block_side > 1) {
        const Blocks blocks(placement, block_side);
        layer.coarse.fit(blocks.coarse.extent);
        layer.blocks = quads_.add(blocks.quad, &layer.coarse, blocks.pixels, {});
        drawn = blocks.coarse;
    } else {
        layer.coarse.release();
    }

    const QuadLight light =
        lights_.add(layer.lights, picture.lighting, drawn, has_normal_maps(view.list, picture.paints));
    if (picture.lighting.enabled && std::max({layer.clear.r, layer.clear.g, layer.clear.b}) > 0) {
        const Vec2 whole(drawn.extent.width, drawn.extent.height);
        layer.lit_background = quads_.add({.across = {whole.x, 0}, .up = {0, whole.y}, .color = background}, nullptr,
                                          {.extent = drawn.extent, .area = drawn.area}, light);
        layer.clear = nothing;
    }
    layer.content = quads_.add(view.list, drawn, light, targets_);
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
        if (layer.lights.call_count > 0 && layer.lights.normals.view())
            layer.lights.normals.draw(commands, nothing, [&] { quads_.draw_normals(commands, layer.content); });
        lights_.draw(commands, layer.lights);
        const bool in_blocks = layer.blocks.count > 0;
        if (in_blocks) layer.coarse.draw(commands, layer.clear, [&] { draw_content(commands, layer); });
        if (layer.target)
            layer.target->draw(commands, in_blocks ? nothing : layer.clear, [&] { draw_result(commands, layer); });
    }
}

void FlatPass::draw(VkCommandBuffer commands) const {
    for (const Layer& layer : layers_)
        if (!layer.target) draw_result(commands, layer);
    quads_.draw(commands, ui_);
    quads_.draw(commands, screen_texts_);
}

void FlatPass::add_to(RenderStats& stats) const {
    stats.quad_draw_calls = quads_.calls();
    stats.quads = quads_.quads();
    stats.light_draw_calls = lights_.calls();
}

} // namespace orrery::render
