#include "canvas.hpp"
#include "flat/flat_pass.hpp"
#include "model_pass.hpp"
#include "surround.hpp"
#include "vulkan/instance.hpp"
#include "vulkan/swapchain.hpp"

#include <orrery/ecs/error.hpp>
#include <orrery/render.hpp>

#include <algorithm>

namespace orrery {

using namespace render;

namespace {

/// A larger capture is drawn a tile at a time, so that the device's memory does not limit it.
constexpr std::uint32_t tile_side = 4096;

Surface make_surface(VkInstance instance, const SurfaceSource& source) {
    if (!source.create) return {};
    auto* surface = static_cast<VkSurfaceKHR>(source.create(instance));
    if (!surface) throw Error("Vulkan could not draw to the window: it gave no surface");
    return {instance, surface};
}

Quality choose_quality(const RendererOptions& options, const Device& device) {
    const bool software = device.properties().deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    const bool fast = options.quality == RenderQuality::Automatic ? software && options.surface.create
                                                                  : options.quality == RenderQuality::Fast;
    return fast ? fast_quality : best_quality;
}

bool has_copies(std::span<const ModelBatch> batches) {
    return std::ranges::any_of(batches, [](const ModelBatch& batch) { return !batch.instances.empty(); });
}

/// Copies what fits of a tile, which is in the canvas's format, into the image.
void paste(Image& image, const std::uint8_t* tile, VkExtent2D extent, std::size_t left, std::size_t top) {
    const std::size_t columns = std::min<std::size_t>(extent.width, image.width - left);
    const std::size_t rows = std::min<std::size_t>(extent.height, image.height - top);
    for (std::size_t row = 0; row < rows; ++row) {
        const std::uint8_t* from = tile + row * extent.width * 4;
        std::uint8_t* to = &image.pixels[((top + row) * image.width + left) * 4];
        for (std::size_t i = 0; i < columns * 4; i += 4) {
            to[i] = from[i + 2];
            to[i + 1] = from[i + 1];
            to[i + 2] = from[i];
            to[i + 3] = 255;
        }
    }
}

} // namespace

class Renderer::Impl {
public:
    explicit Impl(const RendererOptions& options)
        : instance_(options.surface.extensions, options.validate),
          surface_(make_surface(instance_, options.surface)),
          device_(instance_, surface_, options.software),
          quality_(choose_quality(options, device_)) {}
    Impl(const Impl&) = delete;
    // This fails only on a lost device, which uses nothing any more.
    ~Impl() { vkDeviceWaitIdle(device_); }

    Image capture(const FramePacket& packet, PictureSize size, float scale);
    void present(const FramePacket& packet, PictureSize size, float scale);
    void present(const InsetFrame& inset);

    VkInstance instance() const { return instance_; }
    const Device& device() const { return device_; }
    const RenderStats& stats() const { return stats_; }

private:
    void check_size(PictureSize size) const;
    void fit_canvas(VkExtent2D extent);
    /// None if there is nothing to draw on now.
    std::optional<VkExtent2D> fit_window(PictureSize size);
    Frame& begin_frame();
    /// Records the passes, for the part of the picture that starts at `corner` and fills the canvas.
    const GpuImage& draw(Frame& frame, const FramePacket& packet, PictureSize size, float scale, Vec2 corner);

    VulkanInstance instance_;
    Surface surface_;
    Device device_;
    Quality quality_;
    Transfers transfers_{device_};
    GpuAssets assets_{device_, transfers_, quality_.anisotropy};
    /// Each is made for the first frame that needs it.
    std::optional<ModelPass> models_;
    std::optional<FlatPass> flat_;
    std::optional<Canvas> canvas_;
    /// What the canvas holds from an earlier InsetFrame, if anything.
    const GpuImage* inset_ = nullptr;
    std::optional<Surround> surround_;
    Buffer readback_;
    Swapchain swapchain_{device_, surface_};
    std::array<Frame, 2> frames_{{{device_, transfers_}, {device_, transfers_}}};
    std::size_t frames_begun_ = 0;
    RenderStats stats_;
};

void Renderer::Impl::check_size(PictureSize size) const {
    const VkPhysicalDeviceLimits& limits = device_.properties().limits;
    const std::uint32_t limit =
        std::min({max_image_side, limits.maxViewportDimensions[0], limits.maxViewportDimensions[1]});
    if (size.width == 0 || size.height == 0 || std::max(size.width, size.height) > limit)
        throw Error("a picture of " + std::to_string(size.width) + "x" + std::to_string(size.height) +
                    " cannot be drawn: a side must be from 1 to " + std::to_string(limit));
}

void Renderer::Impl::fit_canvas(VkExtent2D extent) {
    if (canvas_ && same(canvas_->extent(), extent)) return;
    device_.wait_until_idle();
    readback_ = {};
    inset_ = nullptr;
    canvas_.emplace(device_, extent, quality_.samples);
}

Frame& Renderer::Impl::begin_frame() {
    Frame& frame = frames_[frames_begun_++ % frames_.size()];
    frame.begin();
    return frame;
}

const GpuImage& Renderer::Impl::draw(Frame& frame, const FramePacket& packet, PictureSize size, float scale,
                                     Vec2 corner) {
    if (!(scale > 0)) scale = 1;
    assets_.sweep();
    const bool has_scene = has_copies(packet.models) || has_copies(packet.wireframes);
    const bool has_flat = !FlatPass::is_blank(packet);
    if (has_scene && !models_) models_.emplace(device_, assets_, quality_);
    if (has_flat && !flat_) flat_.emplace(device_, transfers_, assets_);

    if (has_scene) models_->prepare(frame, packet, size, scale);
    if (flat_)
        flat_->prepare(frame, packet, {Vec2(size.width, size.height), corner, canvas_->extent(), scale}, has_scene);
    stats_ = has_scene ? models_->stats() : RenderStats{};
    if (flat_) flat_->add_to(stats_);
    stats_.models_held = assets_.models_held();
    stats_.images_held = assets_.images_held();

    VkCommandBuffer commands = frame.commands();
    const VkViewport viewport{-corner.x, -corner.y, static_cast<float>(size.width), static_cast<float>(size.height),
                              0,         1};
    transfers_.record(commands);
    if (has_flat) flat_->draw_off_screen(commands);
    if (has_scene) {
        models_->draw_shadows(commands);
        canvas_->begin_scene(commands, viewport, packet.background);
        models_->draw(commands);
        if (has_flat) canvas_->begin_overlay(commands);
    } else {
        canvas_->begin_overlay(commands, packet.background);
    }
    if (has_flat) flat_->draw(commands);
    return canvas_->finish(commands);
}

Image Renderer::Impl::capture(const FramePacket& packet, PictureSize size, float scale) {
    check_size(size);
    const auto cut = [](std::uint32_t side) { return (side - 1) / ((side - 1) / tile_side + 1) + 1; };
    const VkExtent2D tile{cut(size.width), cut(size.height)};
    fit_canvas(tile);
    if (!readback_)
        readback_ = Buffer(device_, std::size_t{4} * tile.width * tile.height, VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                           Buffer::Host::Reads);

    Image image{size.width, size.height, std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height)};
    for (std::uint32_t top = 0; top < size.height; top += tile.height) {
        for (std::uint32_t left = 0; left < size.width; left += tile.width) {
            Frame& frame = begin_frame();
            const GpuImage& picture = draw(frame, packet, size, scale, Vec2(left, top));
            const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                           .imageExtent = {tile.width, tile.height, 1}};
            vkCmdCopyImageToBuffer(frame.commands(), picture, use::copy_source.layout, readback_, 1, &region);
            barrier_after_copies(frame.commands(), VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT);
            frame.submit();
            frame.wait();
            paste(image, readback_.read(), tile, left, top);
        }
    }
    return image;
}

std::optional<VkExtent2D> Renderer::Impl::fit_window(PictureSize size) {
    if (!surface_) throw Error("this renderer has no window to present to: give it a surface, or use capture");
    if (size.width == 0 || size.height == 0) return std::nullopt;
    check_size(size);
    return swapchain_.fit({size.width, size.height});
}

void Renderer::Impl::present(const InsetFrame& inset) {
    const std::optional<VkExtent2D> extent = fit_window(inset.window);
    if (!extent) return;
    if (!surround_ || !same(surround_->extent(), *extent)) {
        device_.wait_until_idle();
        surround_.emplace(device_, *extent);
    }
    const bool has_area = inset.size.width > 0 && inset.size.height > 0, redrawn = has_area && inset.packet;
    if (redrawn) {
        check_size(inset.size);
        fit_canvas({inset.size.width, inset.size.height});
    }
    Frame& frame = begin_frame();
    if (redrawn)
        inset_ = &draw(frame, *inset.packet, inset.size, inset.scale, {0, 0});
    else
        transfers_.record(frame.commands()); // submitting counts them as done
    swapchain_.present(frame, surround_->draw(frame.commands(), inset, has_area ? inset_ : nullptr));
}

void Renderer::Impl::present(const FramePacket& packet, PictureSize size, float scale) {
    const std::optional<VkExtent2D> extent = fit_window(size);
    if (!extent) return;
    fit_canvas(*extent);
    Frame& frame = begin_frame();
    swapchain_.present(frame, draw(frame, packet, {extent->width, extent->height}, scale, {0, 0}));
}

Renderer::Renderer(const RendererOptions& options) : impl_(std::make_unique<Impl>(options)) {}

Renderer::~Renderer() = default;

Image Renderer::capture(const FramePacket& packet, PictureSize size, float scale) {
    return impl_->capture(packet, size, scale);
}

void Renderer::present(const FramePacket& packet, PictureSize size, float scale) {
    impl_->present(packet, size, scale);
}

void Renderer::present(const InsetFrame& frame) {
    impl_->present(frame);
}

VulkanHandles Renderer::handles() const {
    const Device& device = impl_->device();
    return {impl_->instance(), device.physical(), VkDevice{device}, device.queue(), device.queue_family()};
}

std::string Renderer::device_name() const {
    return impl_->device().properties().deviceName;
}

RenderStats Renderer::stats() const {
    return impl_->stats();
}

} // namespace orrery
