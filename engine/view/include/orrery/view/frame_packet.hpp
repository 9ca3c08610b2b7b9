// All that is drawn in one frame. The sync systems fill it, with or without a renderer to read it.
#pragma once

#include <orrery/assets/model.hpp>
#include <orrery/components/light_3d.hpp>
#include <orrery/ecs/entity.hpp>
#include <orrery/view/picture_2d.hpp>

#include <string>
#include <vector>

namespace orrery {

inline constexpr std::size_t max_lights = 64;

/// Where the picture is taken from, with +Y up. In a packet, `forward` has length 1 and is never vertical.
/// It is also the resource `view`, which the cameras set. That is dumped, and not hashed.
struct Viewpoint {
    Vec3 eye{0, 0, 3};
    Vec3 forward{0, 0, -1};
    float fov = 45; ///< vertical, in degrees
    /// Whose eyes these are, if anyone's. Its meshes and its descendants' then only cast shadows.
    Entity viewer{};

    static void describe(reflect::Describe<Viewpoint>& type);
};

/// A Light3D in the world. The cosines are those of a spot light's two angles.
struct PacketLight {
    Light3D::Type type = Light3D::Type::Directional;
    Vec3 color{1, 1, 1}; ///< times the intensity
    Vec3 position{0, 0, 0};
    Vec3 direction{0, -1, 0}; ///< the way that the light travels, of length 1
    float radius = 10;
    float cos_inner = 1;
    float cos_outer = 1;
};

/// One copy of a model. Its numbers multiply those of the model's materials.
struct Instance {
    Mat4 matrix{1};
    Color color;
    float metallic = 1;
    float roughness = 1;
    Vec2 uv_scale{1, 1};
    bool shadow_only = false;
};

/// Copies of one model that look alike but for what an Instance holds. It may have none.
struct ModelBatch {
    std::shared_ptr<const Model> model;
    /// If there is one, it replaces the base colour image of every material.
    std::shared_ptr<const Image> texture;
    bool unlit = false;
    std::vector<Instance> instances;
};

/// UTF-8 over the picture, in a monospaced font. Places and sizes are pixels from the top left, before display scaling.
struct ScreenText {
    std::string text; ///< a newline starts a line
    Vec2 position{0, 0};
    float size = 16;
    Color color;
    Color backdrop{0, 0, 0, 0}; ///< of a box just around it
};

/// A resource. It is emptied as each frame begins, any system may add to it, and after the frame it is complete.
/// All its numbers are finite, and each batch has a model.
struct FramePacket {
    Color background{0.1F, 0.1F, 0.12F, 1};
    Viewpoint view;
    /// At most max_lights. The first directional one casts the shadow.
    std::vector<PacketLight> lights;
    /// The light that comes from all around, from above and from below.
    Vec3 sky_light{0.2F, 0.22F, 0.26F};
    Vec3 ground_light{0.1F, 0.09F, 0.08F};
    std::vector<ModelBatch> models;
    /// Drawn as lines in their instances' colours, unlit, and over the models.
    std::vector<ModelBatch> wireframes;
    Picture2D flat;
    std::vector<ScreenText> texts;
};

/// The resource `render`: what the built-in systems put in this frame's packet. It is dumped, and not hashed.
struct RenderCounts {
    std::uint32_t meshes = 0;
    std::uint32_t lights = 0; ///< the default light is not one

    static void describe(reflect::Describe<RenderCounts>& type);
};

/// Gives the packet its viewpoint, and the default light if it has no other, and drops lights past max_lights.
/// RenderSync ends with this, and so should a system that replaces it.
void finish_packet(FramePacket& packet, const Viewpoint& view);

} // namespace orrery
