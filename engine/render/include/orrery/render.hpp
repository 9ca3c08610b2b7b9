#pragma once

#include <orrery/view/frame_packet.hpp>

#include <functional>
#include <memory>

namespace orrery {

struct InsetFrame;
struct VulkanHandles;

/// In pixels.
struct PictureSize {
    std::uint32_t width = 1280;
    std::uint32_t height = 720;
};

/// How a renderer reaches a window, without either knowing the other.
struct SurfaceSource {
    /// The Vulkan instance extensions that it needs.
    std::vector<std::string> extensions;
    /// Given a VkInstance, makes a VkSurfaceKHR that the renderer then owns.
    std::function<void*(void* instance)> create;
};

enum class RenderQuality : std::uint8_t {
    Automatic, ///< Fast for a window on the software device, and otherwise Best
    Fast,      ///< coarser shadows, and neither multisampling nor anisotropic filtering
    Best,
};

struct RendererOptions {
    /// With no `create`, it can only draw off screen.
    SurfaceSource surface{};
    /// Takes the software device even if there is a GPU.
    bool software = false;
    /// Turns Vulkan's validation layer on, and logs what it says as errors.
    bool validate = false;
    RenderQuality quality = RenderQuality::Automatic;
};

struct RenderStats {
    std::uint32_t draw_calls = 0;        ///< for models, in the main pass
    std::uint32_t shadow_draw_calls = 0; ///< in all the shadow passes
    std::uint32_t shadow_passes = 0;     ///< one for each cascade that something in view reads
    std::uint32_t instances = 0;         ///< of meshes, after culling
    std::uint32_t quad_draw_calls = 0;   ///< for the 2D views and the UI: about one a Batch2D
    std::uint32_t quads = 0;             ///< in those, glyphs included
    std::uint32_t light_draw_calls = 0;  ///< for 2D lights and their shadows
    std::size_t models_held = 0;
    std::size_t images_held = 0;
};

/// Tells Vulkan's loader of the software driver that the program was built with, unless the user has chosen drivers.
/// A Renderer does so itself. Call it sooner if a window library is to ask Vulkan for its extensions. The first call
/// sets an environment variable, so no other thread may be reading those.
void add_software_driver();

/// Draws frame packets with Vulkan. It keeps a copy of each model and image for as long as anything else holds that.
/// Use it from one thread at a time. Drawing throws an Error if the device, its memory or the window is lost.
class Renderer {
public:
    /// Picks a GPU, or else the software device. Throws an Error that names the cause if there is neither.
    explicit Renderer(const RendererOptions& options = {});
    Renderer(const Renderer&) = delete;
    ~Renderer();

    /// Draws off screen, and waits for the picture. `scale` is the display's, for text and lines. The picture is
    /// opaque. A size of nothing, or past the device's limit, is an Error.
    Image capture(const FramePacket& packet, PictureSize size, float scale = 1);
    /// Draws to the window, whose framebuffer has that size now, in step with its display. With no area it does
    /// nothing.
    void present(const FramePacket& packet, PictureSize size, float scale = 1);
    /// The same, with the picture in a part of the window. See <orrery/render/inset.hpp>.
    void present(const InsetFrame& frame);
    VulkanHandles handles() const;

    std::string device_name() const;
    /// Of the last frame.
    RenderStats stats() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace orrery
