// A frame that scrolls and edits a map of 4,096 x 4,096 cells, against the same on one that just fills the screen.
//
// The small map is the middle of the large one, so both put the same quads in the packet and the checksums can agree.
#include "workload.hpp"

#include <orrery/reflect/hash.hpp>
#include <orrery/tiles.hpp>
#include <orrery/view_2d.hpp>

#include <bit>

namespace bench {
namespace {

using namespace orrery;

constexpr int frames = 400, cell_side = 16, kinds = 64;
constexpr Cell screenful{1280 / cell_side + 1, 720 / cell_side};

Cell first_seen(Cell size) {
    return (size - screenful) / 2;
}

Tilemap make_map(Cell size) {
    Tilemap map{.tile_size = Vec2(cell_side), .tilesets = {{.tile_count = kinds}}};
    MapLayer& layer = map.layers.emplace_back(MapLayer{.width = size.x, .height = size.y});
    std::vector<TileRef> row(size.x);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const Cell seen = Cell(x, y) - first_seen(size);
            row[x] = 1 + ((seen.x * 7 + seen.y * 13) & (kinds - 1));
        }
        layer.cells.set_row({0, y}, row);
    }
    return map;
}

Sample scroll(const Tilemap& map) {
    App app;
    World& world = app.import(view_2d).world();
    world.set_threads(1);
    const Cell first = first_seen({map.layers[0].width, map.layers[0].height});
    const Vec3 start(-640 - first.x * cell_side, 360 + first.y * cell_side, 0);
    const Entity entity = world.spawn(Transform{.position = start}, map);
    world.progress();

    const double time = time_each(frames, [&] {
        for (int frame = 0; frame < frames; ++frame) {
            world.get<Transform>(entity).position.x = start.x - static_cast<float>(frame % cell_side);
            world.get<Tilemap>(entity).layers[0].cells.set(first + Cell(frame, frame * 3) % screenful, 0);
            world.progress();
        }
    });

    reflect::Hasher sum;
    for (const Quad& quad : world.resource<FramePacket>().flat.views.back().list.quads())
        sum.add(std::bit_cast<std::uint64_t>(quad.corner));
    return {time / 1000, sum.value()};
}

} // namespace

void add_tilemap(Workloads& all) {
    all.push_back({"tilemap", "us a frame", "a map that just fills the screen", 0.9, [] {
                       return Sides{[map = make_map({4096, 4096})] { return scroll(map); },
                                    [map = make_map(screenful)] { return scroll(map); }};
                   }});
}

} // namespace bench
