// 100,000 sprites of 8 textures in 4 layers drift about, three quarters of them in view, on one thread. A frame moves
// and culls them, makes their quads, sorts those and cuts the order into draw calls.
#include "workload.hpp"

#include <orrery/gameplay.hpp>
#include <orrery/reflect/hash.hpp>
#include <orrery/scene/asset_paths.hpp>
#include <orrery/view_2d.hpp>

#include <unistd.h>

#include <algorithm>
#include <bit>
#include <format>
#include <fstream>
#include <random>

namespace bench {
namespace {

using namespace orrery;

constexpr std::uint32_t count = 100'000, textures = 8, layers = 4;
constexpr int frames = 16;
constexpr float dt = 1.F / 64;
constexpr Vec2 screen{1280, 720};

std::string name_of(std::uint32_t texture) {
    return std::format("creature_{}.png", texture);
}

std::uint32_t side_of(std::uint32_t texture) {
    return 16 + 4 * texture;
}

struct ImageFolder {
    ImageFolder() {
        std::filesystem::create_directory(path);
        for (std::uint32_t i = 0; i < textures; ++i) {
            const std::uint32_t side = side_of(i);
            std::ofstream(path / name_of(i), std::ios::binary)
                << encode_png({side, side, std::vector<std::uint8_t>(std::size_t{side} * side * 4, 255)});
        }
    }
    ImageFolder(const ImageFolder&) = delete;
    ~ImageFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }

    std::filesystem::path path = std::filesystem::temp_directory_path() / std::format("orrery-bench-{}", getpid());
};

/// A column for each field. The baseline knows its textures by number, and that nothing is turned or has a parent.
struct Crowd {
    std::vector<Vec2> positions, velocities;
    std::vector<Color> colors;
    std::vector<std::uint8_t> textures, layers;
};

Crowd make_crowd() {
    std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): the same in every run
    std::uniform_real_distribution<float> unit(-1, 1);
    const auto pair = [&] { return Vec2{unit(random), unit(random)}; };
    Crowd crowd;
    for (std::uint32_t i = 0; i < count; ++i) {
        crowd.positions.push_back(pair() * screen * 0.6F);
        crowd.velocities.push_back(pair() * 200.F);
        crowd.colors.push_back({std::abs(unit(random)), 1, 1, 1});
        crowd.textures.push_back(static_cast<std::uint8_t>(random() % textures));
        crowd.layers.push_back(static_cast<std::uint8_t>(random() % layers));
    }
    return crowd;
}

void fold(reflect::Hasher& sum, const Quad& quad) {
    for (const Vec2 pair : {quad.corner, Vec2(quad.across.x, quad.color.r)})
        sum.add(std::bit_cast<std::uint64_t>(pair));
}

Sample on_orrery(const Crowd& crowd, bool y_sort, const ImageFolder& images) {
    App app;
    World& world = app.import(movement_system).import(view_2d).world();
    world.set_threads(1);
    AssetPaths::of(app).add_root({images.path});
    for (std::uint32_t i = 0; i < count; ++i)
        world.spawn(Transform{.position = Vec3(crowd.positions[i], 0)},
                    Velocity{crowd.velocities[i].x, crowd.velocities[i].y},
                    Sprite{.texture_id = name_of(crowd.textures[i]),
                           .color = crowd.colors[i],
                           .z_order = crowd.layers[i],
                           .y_sort = y_sort});
    world.progress(dt);
    const double time = time_each(std::size_t{count} * frames, [&] {
        for (int frame = 0; frame < frames; ++frame) world.progress(dt);
    });

    const DrawList& list = world.resource<FramePacket>().flat.views.back().list;
    reflect::Hasher sum;
    for (const std::uint32_t place : list.order()) fold(sum, list.quads()[place]);
    sum.add(list.batches().size());
    return {time, sum.value()};
}

/// It sorts small keys in place of quads, and keeps its memory from frame to frame.
struct Arrays {
    struct Key {
        std::uint64_t depth;
        std::uint32_t quad, texture;
    };
    struct Call {
        std::uint32_t first, texture_bits;
    };

    /// Falls as y rises.
    static std::uint32_t depth_of(float y) {
        const auto bits = std::bit_cast<std::uint32_t>(y);
        return bits >> 31 != 0 ? bits : bits ^ 0x7FFF'FFFF;
    }

    void frame() {
        for (std::uint32_t i = 0; i < count; ++i) crowd.positions[i] += crowd.velocities[i] * dt;

        quads.clear();
        keys.clear();
        for (std::uint32_t i = 0; i < count; ++i) {
            const Vec2 at = crowd.positions[i];
            const std::uint32_t texture = crowd.textures[i];
            const auto side = static_cast<float>(side_of(texture));
            if (std::abs(at.x) > (screen.x + side) / 2 || std::abs(at.y) > (screen.y + side) / 2) continue;
            keys.push_back({std::uint64_t{crowd.layers[i]} << 32 | (y_sort ? depth_of(at.y) : 0),
                            static_cast<std::uint32_t>(quads.size()), texture});
            quads.push_back({at - side / 2, {side, 0}, {0, side}, {0, 0, 1, 1}, crowd.colors[i], texture});
        }
        std::stable_sort(keys.begin(), keys.end(), [](const Key& a, const Key& b) { return a.depth < b.depth; });

        calls.assign(1, {});
        for (std::uint32_t i = 0; i < keys.size(); ++i) {
            const std::uint32_t bit = 1U << keys[i].texture;
            if (std::popcount(calls.back().texture_bits | bit) > int{Batch2D::max_paints}) calls.push_back({i, 0});
            calls.back().texture_bits |= bit;
        }
    }

    Crowd crowd;
    bool y_sort;
    std::vector<Quad> quads{};
    std::vector<Key> keys{};
    std::vector<Call> calls{};
};

Sample on_arrays(const Crowd& crowd, bool y_sort) {
    Arrays arrays{crowd, y_sort};
    arrays.frame();
    const double time = time_each(std::size_t{count} * frames, [&] {
        for (int frame = 0; frame < frames; ++frame) arrays.frame();
    });

    reflect::Hasher sum;
    for (const Arrays::Key& key : arrays.keys) fold(sum, arrays.quads[key.quad]);
    sum.add(arrays.calls.size());
    return {time, sum.value()};
}

Sides prepare(bool y_sort) {
    const Crowd crowd = make_crowd();
    return {[=, images = std::make_shared<ImageFolder>()] { return on_orrery(crowd, y_sort, *images); },
            [=] { return on_arrays(crowd, y_sort); }};
}

} // namespace

void add_sprites(Workloads& all) {
    all.push_back({"sprites", "ns a sprite", "arrays and std::stable_sort", 2, [] { return prepare(true); }});
    // With no y sort there are only four depths, which is the easiest case for a merge sort.
    all.push_back({"sprites_layers", "ns a sprite", "arrays and std::stable_sort", 0, [] { return prepare(false); }});
}

} // namespace bench
