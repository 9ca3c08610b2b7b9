#include "viewport/extent.hpp"

#include "editing/pose.hpp"

#include <orrery/assets/atlas.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/tiles/tilemap.hpp>
#include <orrery/ui/ui_element.hpp>
#include <orrery/ui/ui_layout.hpp>
#include <orrery/view/finite.hpp>
#include <orrery/view_2d.hpp>

#include <glm/common.hpp>

namespace orrery::editor {
namespace {

/// Above every z_order.
constexpr std::int64_t ui_layer = std::int64_t{1} << 33;

void widen(std::optional<Bounds>& box, Vec3 point) {
    if (finite(point)) box = box ? Bounds{glm::min(box->min, point), glm::max(box->max, point)} : Bounds{point, point};
}

Bounds flat_box(Vec2 a, Vec2 b) {
    return {Vec3(glm::min(a, b), 0), Vec3(glm::max(a, b), 0)};
}

/// As the Palette finds it, which cannot be asked without writing to the picture.
Vec2 image_size(const World& world, const Sprite& sprite) {
    const std::string& name = sprite.texture_id;
    if (name.empty() || name == white_texture || name == circle_texture) return {32, 32};
    for (const View2D& view : world.resource<FramePacket>().flat.views)
        if (view.target == name) return view.size;
    const auto& assets = world.resource<Assets>();
    std::shared_ptr<const Atlas> atlas;
    if (is_atlas(name) || !sprite.region.empty())
        atlas = assets.get<Atlas>(std::filesystem::path(name).replace_extension(".atlas").string());
    if (const auto region = atlas ? atlas->find(sprite.region) : std::nullopt) return {region->width, region->height};
    std::shared_ptr<const Image> image = !is_atlas(name) ? assets.image(name) : atlas ? atlas->image : nullptr;
    if (!image) image = assets.placeholder_image();
    return {image->width, image->height};
}

Bounds sprite_box(const World& world, const Sprite& sprite) {
    const Vec4 part = sprite.uv_rect;
    const Vec2 size =
        sprite.size ? *sprite.size : image_size(world, sprite) * glm::abs(Vec2(part.z - part.x, part.w - part.y));
    return flat_box(-sprite.anchor * size, (1.F - sprite.anchor) * size);
}

// Only the renderer shapes text, so this goes by a character of the usual width.
Bounds text_box(const Text& text) {
    constexpr float advance = 0.58F, line_height = 1.17F;
    const float wrap = text.wrap_width > 0 ? text.wrap_width : HUGE_VALF, step = advance * text.font_size;
    float widest = 0, width = 0, lines = 1;
    bool in_tag = false;
    for (const char byte : text.text) {
        if (std::exchange(in_tag, text.rich && (byte == '[' || (in_tag && byte != ']'))) || in_tag) continue;
        if ((byte & 0xC0) == 0x80) continue;
        if (byte == '\n' || width + step > wrap) {
            width = 0;
            ++lines;
        }
        if (byte != '\n') widest = std::max(widest, width += step);
    }
    const Vec2 size(widest, lines * line_height * text.font_size);
    const Vec2 origin = Vec2(text.align, 2 - static_cast<int>(text.vertical_align)) / 2.F;
    return flat_box(-origin * size, (1.F - origin) * size);
}

std::optional<Bounds> map_box(const Tilemap& map) {
    std::optional<Bounds> box;
    const CellGrid grid(map);
    for (const MapLayer& layer : map.layers) {
        if (!layer.visible || layer.kind != MapLayer::Kind::Tiles || layer.width <= 0 || layer.height <= 0) continue;
        for (const int x : {0, layer.width - 1})
            for (const int y : {0, layer.height - 1})
                for (const glm::dvec2 point : grid.outline({{x, y}, {x, y}}))
                    widen(box, Vec3(Vec2(point) + layer.offset, 0));
    }
    return box;
}

std::optional<Extent> flat_extent(const World& world, Entity entity) {
    if (const auto* const sprite = world.try_get<Sprite>(entity); sprite && sprite->visible)
        return Extent{pose_of(world, entity), sprite_box(world, *sprite), sprite->z_order};
    if (const auto* const text = world.try_get<Text>(entity); text && text->visible && !text->text.empty())
        return Extent{pose_of(world, entity), text_box(*text), text->z_order};
    if (const auto* const map = world.try_get<Tilemap>(entity); map && map->visible)
        if (const std::optional<Bounds> box = map_box(*map)) return Extent{pose_of(world, entity), *box, map->z_order};
    if (const auto* const layout = world.has<UiElement>(entity) ? world.try_resource<UiLayout>() : nullptr)
        if (const UiBox* const box = layout->find(entity))
            return Extent{screen_pose(world), flat_box(box->rect.min, box->rect.max),
                          ui_layer + (box - layout->boxes.data())};
    return {};
}

} // namespace

Mat4 screen_pose(const World& world) {
    const auto* const screen = world.try_resource<Screen>();
    if (!screen) return Mat4(1);
    const View2D& view = screen->view;
    const Vec2 across = Vec2(std::cos(view.rotation), std::sin(view.rotation)) / view.pixels_per_unit;
    return {Vec4(across, 0, 0), Vec4(across.y, -across.x, 0, 0), Vec4(0, 0, 1, 0), Vec4(view.to_world({0, 0}), 0, 1)};
}

Vec3 Extent::corner(int number) const {
    return pose * Vec4(glm::mix(box.min, box.max, glm::bvec3(number & 1, number & 2, number & 4)), 1);
}

std::optional<Extent> extent_of(const World& world, Entity entity, bool flat) {
    const auto* const assets = world.try_resource<Assets>();
    if (!assets || !world.try_resource<FramePacket>()) return {};
    if (flat) return flat_extent(world, entity);
    const auto* const mesh = world.try_get<Mesh3D>(entity);
    if (!mesh) return {};
    std::shared_ptr<const Model> model =
        mesh->source.empty() ? assets->shape(mesh->shape) : assets->model(mesh->source);
    if (!model) model = assets->placeholder_model();
    return Extent{pose_of(world, entity), model->bounds, 0, model};
}

std::optional<Bounds> bounds_of(const World& world, std::span<const Entity> entities, bool flat) {
    std::optional<Bounds> box;
    std::vector<Entity> waiting(entities.begin(), entities.end());
    while (!waiting.empty()) {
        const Entity entity = waiting.back();
        waiting.pop_back();
        if (!world.alive(entity)) continue;
        for (const Entity child : world.children(entity)) waiting.push_back(child);
        if (const std::optional<Extent> extent = extent_of(world, entity, flat))
            for (int corner = 0; corner < 8; ++corner) widen(box, extent->corner(corner));
        else if (world.has<Transform>(entity))
            widen(box, pose_of(world, entity)[3]);
    }
    return box;
}

} // namespace orrery::editor
