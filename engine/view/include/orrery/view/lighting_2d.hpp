#pragma once

#include <orrery/assets/image.hpp>
#include <orrery/components/math.hpp>
#include <orrery/ecs/entity.hpp>

#include <memory>
#include <vector>

namespace orrery {

/// A light in the world. Its numbers mean what they do in its component.
struct PacketLight2D {
    enum class Kind : std::uint8_t { Point, Spot, Directional };

    Kind kind = Kind::Point;
    Vec3 color{1, 1, 1}; ///< times the intensity
    Vec2 position{0, 0};
    /// Of length 1: the way that the light travels, or for a point light the way to its cookie's right side.
    Vec2 direction{1, 0};
    float radius = 200;
    float falloff = 2;
    float angle = 0.7853982F;
    float feather = 0;
    float height = 0.5F;
    bool casts_shadows = true;
    /// The radius of the lamp, or of a directional light's disc in radians.
    float softness = 0;
    std::shared_ptr<const Image> cookie{};
    float cookie_scale = 1;
    Entity entity{};
};

/// A polygon that blocks every light but that of its own entity.
struct PacketOccluder {
    /// A range of Lighting2D::corners, which go round it either way.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    float shadow_length = 0; ///< 0 is endless
    Entity entity{};
};

/// The 2D lights of a frame, and what blocks them.
struct Lighting2D {
    /// Whether the scene has any, in view or not. If not, everything is drawn as it is.
    bool enabled = false;
    Vec3 ambient{0, 0, 0};
    std::vector<PacketLight2D> lights;
    std::vector<PacketOccluder> occluders;
    std::vector<Vec2> corners;

    void clear() {
        enabled = false;
        ambient = Vec3(0);
        lights.clear();
        occluders.clear();
        corners.clear();
    }
};

} // namespace orrery
