#include "map_changes.hpp"

#include <orrery/reflect/hash.hpp>
#include <orrery/tiles/tiled_map.hpp>

namespace orrery::tiles {
namespace {

/// Calls `each(given, field)` for all but the cells.
template <class Change, class Each>
void for_settings(Change& change, const Each& each) {
    each(change.visible, &MapLayer::visible);
    each(change.collision, &MapLayer::collision);
    each(change.z_order, &MapLayer::z_order);
    each(change.y_sort, &MapLayer::y_sort);
    each(change.color, &MapLayer::color);
    each(change.opacity, &MapLayer::opacity);
    each(change.offset, &MapLayer::offset);
    each(change.parallax, &MapLayer::parallax);
}

std::vector<LayerChange> changes_between(std::span<const MapLayer> now, std::span<const MapLayer> before) {
    std::vector<LayerChange> changes;
    std::map<std::string_view, std::uint32_t> seen;
    for (std::size_t i = 0; i < std::min(now.size(), before.size()); ++i) {
        LayerChange change{.layer = before[i].name,
                           .nth = seen[before[i].name]++,
                           .cells = now[i].cells.changes_since(before[i].cells)};
        bool differs = !change.cells.empty();
        for_settings(change, [&](auto& given, auto field) {
            if (reflect::hash(now[i].*field) == reflect::hash(before[i].*field)) return;
            given = now[i].*field;
            differs = true;
        });
        if (differs) changes.push_back(std::move(change));
    }
    return changes;
}

} // namespace

void take_content(Tilemap& map, const Tilemap& content) {
    map.tile_size = content.tile_size;
    map.orientation = content.orientation;
    map.hex_side = content.hex_side;
    map.stagger_axis = content.stagger_axis;
    map.stagger_index = content.stagger_index;
    map.skew = content.skew;
    map.render_order = content.render_order;
    map.parallax_origin = content.parallax_origin;
    map.tilesets = content.tilesets;
    map.layers = content.layers;
    map.properties = content.properties;
}

void apply_changes(Tilemap& map) {
    if (map.changes.empty()) return;
    std::map<std::string_view, std::vector<MapLayer*>> named;
    for (MapLayer& layer : map.layers) named[layer.name].push_back(&layer);
    std::erase_if(map.changes, [&](const LayerChange& change) {
        const auto found = named.find(change.layer);
        if (found == named.end() || change.nth >= found->second.size()) return false;
        MapLayer& layer = *found->second[change.nth];
        for_settings(change, [&](const auto& given, auto field) { layer.*field = given.value_or(layer.*field); });
        for (const auto [x, y, tile] : change.cells) layer.cells.set({x, y}, tile);
        return true;
    });
}

std::optional<Tilemap> as_changes(const Tilemap& map) {
    Tilemap brief = map;
    brief.changes.insert_range(brief.changes.begin(), changes_between(map.layers, map.file->content.layers));

    // Opening it again is the one test that cannot overlook a field.
    Tilemap reopened = brief;
    take_content(reopened, map.file->content);
    apply_changes(reopened);
    if (reflect::hash(reopened) != reflect::hash(map)) return {};
    brief.tilesets.clear();
    brief.layers.clear();
    return brief;
}

} // namespace orrery::tiles
