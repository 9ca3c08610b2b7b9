#pragma once

#include "flat/glyphs.hpp"
#include "flat/quad_pipelines.hpp"
#include "flat/targets.hpp"
#include "gpu_assets.hpp"
#include "vulkan/frame.hpp"

namespace orrery::render {

/// The light that falls on a list's quads, but for those that are unlit.
struct QuadLight {
    Vec3 level{1, 1, 1};
    /// With a map, that multiplies the level. The second is for quads that have a normal map.
    VkImageView map = nullptr;
    VkImageView bumped_map = nullptr;
};

/// Whether light changes what is drawn with it. What multiplies the picture finds that lit already.
inline bool takes_light(const Paint& paint) {
    return !paint.unlit && paint.blend != BlendMode::Multiply;
}

/// Turns draw lists into instanced calls. All of a frame's are added, then stored, and then drawn.
class QuadPass {
public:
    /// Calls that are drawn together.
    struct Run {
        Placement placement;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    QuadPass(const Device& device, Transfers& transfers, GpuAssets& assets);

    void begin_frame(Frame& frame, const Picture2D& picture);
    Run add(const DrawList& list, const Placement& placement, const QuadLight& light, const Targets& targets);
    /// One quad, with that sheet on it or else solid.
    Run add(const Quad& quad, const Sheet* sheet, const Placement& placement, const QuadLight& light);
    /// Over a picture of that size, of which the image holds the part that starts at `corner`.
    Run add(std::span<const ScreenText> texts, float scale, Vec2 picture, Vec2 corner, VkExtent2D extent);
    /// Comes before the frame's transfers are recorded.
    void store();

    void draw(VkCommandBuffer commands, const Run& run) const { draw(commands, run, false); }
    /// Draws the normals of those that read the bumped map, in pixel space.
    void draw_normals(VkCommandBuffer commands, const Run& run) const { draw(commands, run, true); }

    std::uint32_t calls() const { return count_of(calls_); }
    std::uint32_t quads() const { return count_of(quads_); }

private:
    struct Call {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        std::uint32_t variant = 0;
        std::uint32_t image_count = 0;
        std::array<VkDescriptorImageInfo, QuadPipelines::GraphParameters> images{};
        std::array<std::uint32_t, Batch2D::max_paints> pages{}; ///< of glyphs, whose images are known only at `store`
        VkDescriptorImageInfo normal_map{};
        Frame::Slice parameters;
        Vec3 light{1, 1, 1};
        VkPipeline pipeline = nullptr;
        VkPipeline normals_pipeline = nullptr;
    };
    /// The last two numbers of a GpuQuad.
    struct Fill {
        std::uint32_t bits = 0;
        std::uint32_t image_size = 0x10001;
    };

    Call begin_call() const;
    void end_call(Call& call, const Paint& paint, const QuadLight& light);
    void bind_graph(Call& call, const Paint& paint);
    Fill bind(Call& call, VkImageView view, VkExtent2D extent, bool nearest);
    Fill bind(Call& call, const Paint& paint, const Targets& targets);
    void push(const Quad& quad, Fill fill);
    void add_quads(const DrawList& list, const Batch2D& batch, const QuadLight& light, const Targets& targets);
    void add_texts(const DrawList& list, const Batch2D& batch, const Placement& placement, const QuadLight& light);
    /// Goes on with another call if this one has no room for a page.
    void push_glyphs(Call& call, std::span<const Quad> glyphs, const Paint& paint, const QuadLight& light);
    void draw(VkCommandBuffer commands, const Run& run, bool normals) const;

    const Device& device_;
    GpuAssets& assets_;
    QuadPipelines pipelines_;
    Glyphs glyphs_;
    GpuImage clear_;
    VkDescriptorImageInfo unused_;

    Frame* frame_ = nullptr;
    const Picture2D* picture_ = nullptr;
    std::vector<GpuQuad> quads_;
    std::vector<Call> calls_;
    Frame::Slice stored_;
};

} // namespace orrery::render
