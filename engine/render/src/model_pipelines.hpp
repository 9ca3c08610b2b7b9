#pragma once

#include "gpu_assets.hpp"
#include "vulkan/pipeline.hpp"

namespace orrery::render {

inline constexpr VkFormat shadow_map_format = VK_FORMAT_D16_UNORM;

/// The pipelines that draw meshes, each made when it is first needed.
class ModelPipelines {
public:
    enum class Purpose : std::uint8_t { Opaque, Blended, Shadow, Wireframe };

    ModelPipelines(const Device& device, VkSampleCountFlagBits samples);

    /// Its bindings are the scene's uniforms, a material's maps, and the shadow maps. Its constants are a material's,
    /// and then the cascade.
    const Layout& layout() const { return layout_; }
    VkPipeline get(Purpose purpose, Mesh::Topology topology, std::uint32_t variant);

private:
    Pipeline make(Purpose purpose, Mesh::Topology topology, std::uint32_t variant) const;

    const Device& device_;
    VkSampleCountFlagBits samples_;
    Layout layout_;
    std::unordered_map<std::uint32_t, Pipeline> made_;
};

} // namespace orrery::render
