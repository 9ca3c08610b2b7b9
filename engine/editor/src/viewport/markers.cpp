#include "viewport/markers.hpp"

#include "widgets/colors.hpp"
#include "widgets/icons.hpp"

#include <orrery/components/mesh_3d.hpp>
#include <orrery/components/sprite.hpp>
#include <orrery/components/text.hpp>
#include <orrery/components/transform.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/tiles/tilemap.hpp>

namespace orrery::editor {
namespace {

struct MarkerLook {
    std::string_view component;
    const char* icon;
    std::uint32_t tint;
};

constexpr MarkerLook plain_marker{"", icon::entity, color::dim};
constexpr MarkerLook marker_looks[] = {{"mesh_3d", icon::cube, color::dim},
                                       {"sprite", icon::image, color::dim},
                                       {"tilemap", icon::tiles, color::dim},
                                       {"text", icon::text, color::dim},
                                       {"ui_element", icon::panel, color::good},
                                       {"camera", icon::camera, color::violet},
                                       {"camera_3d", icon::camera, color::violet},
                                       {"light_3d", icon::light, color::warning},
                                       {"ambient_light_3d", icon::light, color::warning},
                                       {"point_light", icon::light, color::warning},
                                       {"spot_light", icon::light, color::warning},
                                       {"directional_light", icon::light, color::warning},
                                       {"ambient_light", icon::light, color::warning},
                                       {"particle_emitter", icon::particles, color::changed},
                                       {"audio_source", icon::sound, color::teal},
                                       {"audio_listener", icon::sound, color::teal},
                                       {"collider", icon::physics, color::good},
                                       {"collider_3d", icon::physics, color::good},
                                       {"script", icon::script, color::accent}};

/// Looks the components' names up once, for any number of entities.
class MarkerLooks {
public:
    explicit MarkerLooks(const World& world) : world_(world) {
        ids_.reserve(std::size(marker_looks));
        for (const MarkerLook& look : marker_looks) ids_.push_back(world.find_component(look.component));
    }

    const MarkerLook& of(Entity entity) const {
        for (std::size_t i = 0; i < ids_.size(); ++i)
            if (ids_[i] != ComponentId::None && world_.read_by_id(entity, ids_[i])) return marker_looks[i];
        return plain_marker;
    }

private:
    const World& world_;
    std::vector<ComponentId> ids_;
};

bool has_picture(const World& world, Entity entity) {
    if (const auto* const sprite = world.try_get<Sprite>(entity); sprite && sprite->visible) return true;
    if (const auto* const text = world.try_get<Text>(entity); text && text->visible && !text->text.empty()) return true;
    if (const auto* const map = world.try_get<Tilemap>(entity); map && map->visible && !map->layers.empty())
        return true;
    return world.has<Mesh3D>(entity);
}

} // namespace

const char* icon_of(const World& world, Entity entity) {
    return MarkerLooks(world).of(entity).icon;
}

std::vector<Marker> find_markers(const World& world) {
    const MarkerLooks looks(world);
    std::vector<Marker> markers;
    for (const Entity entity : world.entities()) {
        // A map's objects are edited with the map.
        if (!world.has<Transform>(entity) || has_picture(world, entity) || world.has<MapObject>(entity)) continue;
        const MarkerLook& look = looks.of(entity);
        markers.push_back({entity, look.icon, look.tint});
    }
    return markers;
}

} // namespace orrery::editor
