#include "viewport/grid.hpp"

#include <orrery/view/frame_packet.hpp>

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace orrery::editor {
namespace {

/// In cells, from the middle to where the lines have faded away.
constexpr int grid_reach = 50;

/// Lines along X, one for each whole z that is within `rows` of 0.
std::shared_ptr<const Model> make_grid_lines(int rows) {
    constexpr int piece = 5;
    Mesh mesh{.topology = Mesh::Topology::Lines};
    for (int z = -rows; z <= rows; ++z)
        for (int x = -grid_reach; x < grid_reach; x += piece)
            for (const Vec3 point : {Vec3(x, 0, z), Vec3(x + piece, 0, z)}) {
                const float near = std::max(0.F, 1 - glm::length(point) / grid_reach);
                mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
                mesh.vertices.push_back({.position = point, .color = {1, 1, 1, near * near}});
            }
    Model model{.meshes = {std::move(mesh)}, .materials = {{.alpha = Material::Alpha::Blend}}, .parts = {{}}};
    update_bounds(model);
    return std::make_shared<const Model>(std::move(model));
}

} // namespace

float grid_spacing(const Lens& lens, float step, float pixels) {
    return step * std::exp2(std::max(0.F, std::ceil(std::log2(pixels / (step * lens.magnification)))));
}

void add_ground_grid(FramePacket& packet, Vec3 around, float distance) {
    static const std::shared_ptr<const Model> many = make_grid_lines(grid_reach - 1), one = make_grid_lines(0);
    const float level = std::log10(std::max(distance + std::abs(around.y), 0.5F) / 4);
    const float fine = std::pow(10.F, std::floor(level)), fading = 1 - (level - std::floor(level));
    // Just above a floor that is at 0, which would otherwise fight with it.
    const float lift = distance * 1e-3F;
    const auto placed = [](Vec3 at, float cell, bool along_z) {
        const Vec4 x(cell, 0, 0, 0), z(0, 0, cell, 0);
        return Mat4(along_z ? z : x, Vec4(0, 1, 0, 0), along_z ? -x : z, Vec4(at, 1));
    };

    ModelBatch lines{.model = many, .unlit = true}, axes{.model = one, .unlit = true};
    for (const bool along_z : {false, true}) {
        for (const auto& [cell, opacity] : {std::pair(fine, 0.16F * fading), std::pair(fine * 10, 0.16F)}) {
            const Vec3 at(std::round(around.x / cell) * cell, lift, std::round(around.z / cell) * cell);
            lines.instances.push_back({placed(at, cell, along_z), {0.7F, 0.72F, 0.78F, opacity}});
        }
        const Vec3 at = along_z ? Vec3(0, 2 * lift, around.z) : Vec3(around.x, 2 * lift, 0);
        axes.instances.push_back({placed(at, fine * 10, along_z),
                                  along_z ? Color{0.1F, 0.34F, 0.93F, 0.9F} : Color{0.89F, 0.13F, 0.16F, 0.9F}});
    }
    packet.models.push_back(std::move(lines));
    packet.models.push_back(std::move(axes));
}

} // namespace orrery::editor
