#include "flat/light_pass.hpp"

#include <orrery/components/light_2d.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace orrery::render {
namespace {

using Kind = PacketLight2D::Kind;

/// What a full light map stands for.
constexpr float brightest = 16;

bool has_cone(const PacketLight2D& light) {
    return light.kind == Kind::Spot && light.angle < std::numbers::pi_v<float>;
}

/// What a point or spot light reaches.
PixelBox reach_of(const PacketLight2D& light, glm::dvec2 position, glm::dvec2 direction, double radius) {
    if (!has_cone(light)) return PixelBox::around(position, radius);
    const double cos = std::cos(light.angle), sin = std::sin(light.angle);
    const glm::dvec2 side(-direction.y, direction.x);
    PixelBox box = PixelBox::around(position, 1);
    for (const glm::dvec2 ray : {direction * cos + side * sin, direction * cos - side * sin, glm::dvec2(1, 0),
                                 glm::dvec2(-1, 0), glm::dvec2(0, 1), glm::dvec2(0, -1)})
        if (glm::dot(ray, direction) > cos - 1e-4) box = box.joined(PixelBox::around(position + ray * radius, 1));
    return box;
}

} // namespace

LightPass::Maps::Maps(const Device& device, Transfers& transfers)
    : flat(device, transfers, light_format),
      bumped(device, transfers, light_format),
      normals(device, transfers, light_format),
      marks(device, transfers, mark_format) {}

LightPass::LightPass(const Device& device, GpuAssets& assets) : device_(device), assets_(assets), pipelines_(device) {}

void LightPass::begin_frame() {
    mesh_.clear();
    lights_.clear();
    calls_.clear();
}

QuadLight LightPass::add(Maps& maps, const Lighting2D& lighting, const Placement& placement, bool with_normals) {
    maps.ambient = lighting.enabled ? glm::clamp(lighting.ambient, 0.F, brightest) : Vec3(1);
    maps.first_call = count_of(calls_);
    maps.mark_fans = {};
    if (lighting.enabled && !lighting.lights.empty()) {
        mesh_.place(lighting, placement);
        for (const PacketLight2D& light : lighting.lights) add(maps, light, placement, with_normals);
    }
    maps.call_count = count_of(calls_) - maps.first_call;
    if (maps.mark_fans.has_marks) {
        maps.mark_fans = mesh_.add_marks();
        maps.mark_pipeline = pipelines_.marks();
    }

    const auto keep_if = [&](Sheet& sheet, bool needed) { needed ? sheet.fit(placement.extent) : sheet.release(); };
    const bool mapped = maps.call_count > 0;
    keep_if(maps.flat, mapped);
    keep_if(maps.bumped, mapped && with_normals);
    keep_if(maps.normals, mapped && with_normals);
    keep_if(maps.marks, maps.mark_fans.has_marks);
    return {mapped ? Vec3(brightest) : glm::min(maps.ambient, brightest), maps.flat.view(), maps.bumped.view()};
}

void LightPass::add(Maps& maps, const PacketLight2D& light, const Placement& placement, bool with_normals) {
    const bool directional = light.kind == Kind::Directional;
    const Vec3 color = glm::clamp(light.color, 0.F, 1e9F);
    const double scale = placement.scale, radius = std::min(light.radius * scale, farthest);
    const glm::dvec2 position = glm::clamp(placement.to_pixel(light.position), -farthest, farthest);
    const glm::dvec2 direction = glm::dmat2(placement.axes) * glm::dvec2(light.direction) / scale;
    const float height = std::max(light.height, lowest_light_height);
    if (color == Vec3(0) || !(directional || radius > 0)) return;

    const glm::dvec2 corner(placement.area.offset.x, placement.area.offset.y);
    PixelBox box{corner, corner + glm::dvec2(placement.area.extent.width, placement.area.extent.height)};
    if (!directional) box = box.within(reach_of(light, position, direction, radius));
    if (box.empty()) return;
    // On whole pixels, so that the light clears every pixel that its shadows have touched.
    box = {glm::floor(box.min), glm::ceil(box.max)};

    Call call{.first = count_of(lights_)};
    if (light.casts_shadows) {
        const double half_width = directional ? std::tan(std::clamp(light.softness, 0.F, widest_sun) / 2)
                                              : std::clamp(light.softness * scale, 0.0, farthest);
        const glm::dvec2 place = directional ? -direction : position;
        call.shadows =
            mesh_.add_shadows({directional, place, half_width, directional ? 1 / height : 1, box, light.entity});
        call.source = {Vec2(place), static_cast<float>(half_width), directional ? 1U : 0U};
    }
    if (call.shadows.count > 0) {
        call.shade_pipeline = pipelines_.shade(with_normals, call.shadows.has_marks);
        maps.mark_fans.has_marks |= call.shadows.has_marks;
    } else if (directional && !with_normals) {
        maps.ambient += color;
        return;
    }

    if (light.cookie && !directional) call.cookie = assets_.texture(light.cookie, Texels::Premultiplied).view();
    call.pipeline = pipelines_.light(
        (with_normals ? LightPipelines::normals : 0) | (call.cookie ? LightPipelines::cookie : 0) |
        (has_cone(light) ? LightPipelines::cone : 0) | (directional ? LightPipelines::directional : 0));
    lights_.push_back({.box = Vec4(box.min, box.max),
                       .position = Vec2(position),
                       .direction = Vec2(direction),
                       .color = color / brightest,
                       .radius = static_cast<float>(radius),
                       .falloff = std::max(light.falloff, 0.F),
                       .height = height,
                       .angle = std::max(light.angle, 0.F),
                       .feather = std::clamp(light.feather, 0.F, 1.F),
                       .cookie_side = static_cast<float>(std::clamp(2 * radius * light.cookie_scale, 1e-3, farthest))});

    if (calls_.size() > maps.first_call && call.shadows.count == 0 && calls_.back().pipeline == call.pipeline &&
        calls_.back().cookie == call.cookie)
        ++calls_.back().count;
    else
        calls_.push_back(call);
}

void LightPass::store(Frame& frame) {
    if (calls_.empty()) return;
    stored_lights_ = frame.store(std::as_bytes(std::span(lights_)));
    stored_mesh_ = frame.store(std::as_bytes(mesh_.vertices()));
}

void LightPass::bind(VkCommandBuffer commands, VkImageView by_pixel, VkImageView cookie) const {
    const VkDescriptorImageInfo first{assets_.flat_sampler(true), by_pixel ? by_pixel : assets_.white(),
                                      use::sampled.layout};
    const VkDescriptorImageInfo second{assets_.flat_sampler(false), cookie ? cookie : assets_.white(),
                                       use::sampled.layout};
    device_.push_descriptors(commands, pipelines_.layout(), std::array{descriptor(0, &first), descriptor(1, &second)});
}

void LightPass::draw(VkCommandBuffer commands, Maps& maps) const {
    if (maps.call_count == 0) return;
    const VkExtent2D extent = maps.flat.extent();
    pipelines_.layout().push(commands, Vec2(extent.width, extent.height));
    pipelines_.layout().push(commands, ShadeConstants{}, ShadeConstants::offset);
    vkCmdBindVertexBuffers(commands, 0, 1, &stored_lights_.buffer, &stored_lights_.offset);
    vkCmdBindVertexBuffers(commands, 1, 1, &stored_mesh_.buffer, &stored_mesh_.offset);
    if (maps.mark_fans.has_marks)
        maps.marks.draw(commands, {0, 0, 0, 0}, [&] {
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, maps.mark_pipeline);
            bind(commands, nullptr, nullptr);
            vkCmdDraw(commands, maps.mark_fans.count, 1, maps.mark_fans.first, 0);
        });

    const Vec3 ambient = maps.ambient / brightest;
    const Color clear{ambient.x, ambient.y, ambient.z, 0};
    const bool bumped = maps.bumped.view() != nullptr;
    const std::array colors{maps.flat.open(commands, clear),
                            bumped ? maps.bumped.open(commands, clear) : VkRenderingAttachmentInfo{}};
    begin_rendering(commands, extent, whole_viewport(extent), std::span(colors).first(bumped ? 2 : 1), nullptr);
    for (const Call& call : std::span(calls_).subspan(maps.first_call, maps.call_count)) draw(commands, maps, call);
    vkCmdEndRendering(commands);
    maps.flat.close(commands);
    if (bumped) maps.bumped.close(commands);
}

void LightPass::draw(VkCommandBuffer commands, const Maps& maps, const Call& call) const {
    if (call.shadows.count > 0) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, call.shade_pipeline);
        bind(commands, maps.marks.view(), nullptr);
        pipelines_.layout().push(commands, call.source, ShadeConstants::offset);
        vkCmdDraw(commands, call.shadows.count, 1, call.shadows.first, 0);
    }
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, call.pipeline);
    bind(commands, maps.normals.view(), call.cookie);
    vkCmdDraw(commands, 4, call.count, 0, call.first);
}

std::uint32_t LightPass::calls() const {
    return count_of(calls_) + static_cast<std::uint32_t>(std::ranges::count_if(
                                  calls_, [](const Call& call) { return call.shadows.count > 0; }));
}

} // namespace orrery::render
