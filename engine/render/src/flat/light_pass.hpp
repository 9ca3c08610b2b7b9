#pragma once

#include "flat/light_pipelines.hpp"
#include "flat/quad_pass.hpp"
#include "flat/shadow_mesh.hpp"

namespace orrery::render {

/// Draws the light that falls on each pixel of a view, for its quads to be multiplied by.
class LightPass {
public:
    /// One view's images, and its part of the frame's calls.
    struct Maps {
        Maps(const Device& device, Transfers& transfers);

        Sheet flat;
        Sheet bumped;  ///< the light as `normals` take it
        Sheet normals; ///< of the topmost quad that has a normal map; the caller draws them
        Sheet marks;   ///< of concave occluders

        Vec3 ambient{0, 0, 0};
        std::uint32_t first_call = 0;
        std::uint32_t call_count = 0;
        ShadowMesh::Range mark_fans;
        VkPipeline mark_pipeline = nullptr;
    };

    LightPass(const Device& device, GpuAssets& assets);

    void begin_frame();
    /// Light that is the same all over takes no map. Sheets that are not needed are released.
    QuadLight add(Maps& maps, const Lighting2D& lighting, const Placement& placement, bool with_normals);
    /// Comes before the frame's transfers are recorded.
    void store(Frame& frame);
    void draw(VkCommandBuffer commands, Maps& maps) const;

    std::uint32_t calls() const;

private:
    /// Lights that are alike, of which only the first may have shadows.
    struct Call {
        VkPipeline pipeline = nullptr;
        std::uint32_t first = 0;
        std::uint32_t count = 1;
        VkImageView cookie = nullptr;
        VkPipeline shade_pipeline = nullptr;
        ShadowMesh::Range shadows{};
        ShadeConstants source{};
    };

    void add(Maps& maps, const PacketLight2D& light, const Placement& placement, bool with_normals);
    void draw(VkCommandBuffer commands, const Maps& maps, const Call& call) const;
    void bind(VkCommandBuffer commands, VkImageView by_pixel, VkImageView cookie) const;

    const Device& device_;
    GpuAssets& assets_;
    LightPipelines pipelines_;
    ShadowMesh mesh_;
    std::vector<GpuLight2D> lights_;
    std::vector<Call> calls_;
    Frame::Slice stored_lights_;
    Frame::Slice stored_mesh_;
};

} // namespace orrery::render
