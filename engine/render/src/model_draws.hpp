#pragma once

#include "cascades.hpp"
#include "gpu_assets.hpp"

namespace orrery::render {

/// One copy of a mesh, as shaders/vertex.glsl reads it.
struct GpuCopy {
    std::array<Vec4, 3> rows;
    Color color;
    Vec4 surface;
};

/// One draw call.
struct Draw {
    std::uint32_t group; ///< see ModelDraws::group
    std::uint32_t first_copy;
    std::uint32_t copies;
    bool mirrored;
    bool blended;
};

/// Turns a packet's batches into the draw calls of each pass. It keeps its memory from frame to frame.
class ModelDraws {
public:
    /// A mesh and a material, and all their copies before culling.
    struct Group {
        const GpuMesh* mesh;
        GpuMaterial material;
        std::size_t begin;
        std::size_t end;
    };

    /// With no cascades there is no shadow.
    void build(const FramePacket& packet, const Camera& camera, const Cascades* cascades, GpuAssets& assets);

    const Group& group(const Draw& draw) const { return groups_[draw.group]; }
    std::span<const GpuCopy> copies() const { return copies_; }

    /// What is opaque, and then what is blended, from far to near.
    std::span<const Draw> models() const { return models_; }
    std::span<const Draw> wireframes() const { return wireframes_; }
    /// Whether anything in view reads that cascade.
    bool reads(std::uint32_t cascade) const { return reads_[cascade]; }
    std::span<const Draw> shadows(std::uint32_t cascade) const { return shadows_[cascade]; }

private:
    struct Candidate {
        GpuCopy copy;
        Box box;
        bool mirrored;
        bool shadow_only;
    };
    struct Blended {
        float distance;
        std::uint32_t group;
        std::size_t candidate;
    };

    void gather(const GpuMesh& mesh, const GpuMaterial& material, const ModelBatch& batch, Vec3 eye);
    void cull_models(std::uint32_t group, const Camera& camera, const Volume& seen);
    void sort_blended();
    /// Adds a copy to the last of `draws`, or to a new one if it differs.
    void add(std::vector<Draw>& draws, std::uint32_t group, const GpuCopy& copy, bool mirrored, bool blended);

    std::vector<Group> groups_;
    std::vector<Candidate> candidates_;
    std::vector<Blended> blended_;
    std::vector<GpuCopy> copies_;
    std::vector<Draw> models_;
    std::vector<Draw> wireframes_;
    std::array<std::vector<Draw>, Cascades::count> shadows_;
    std::array<bool, Cascades::count> reads_{};
};

} // namespace orrery::render
