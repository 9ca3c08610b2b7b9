#include "map_paints.hpp"

#include <orrery/components/srgb.hpp>
#include <orrery/tiles/tiled_map.hpp>

#include <algorithm>

namespace orrery::view {
namespace {

constexpr std::size_t most_recent = 32;

} // namespace

void MapPaints::begin(const Context& context, const Tilemap& map, const MapLayer& layer, MapShading shading) {
    context_ = &context;
    map_ = &map;
    layer_ = &layer;
    shading_ = shading;
    recent_.clear();
    std::erase_if(keyed_, [](const Keyed& keyed) { return keyed.original.expired(); });
}

MapPaints::Found MapPaints::find(const std::string& texture_id, const std::optional<Color>& transparent) {
    for (const auto& [id, found] : recent_)
        if (id == &texture_id) return found;
    const Found found = look_up(texture_id, transparent);
    if (recent_.size() < most_recent) recent_.emplace_back(&texture_id, found);
    return found;
}

MapPaints::Found MapPaints::look_up(const std::string& texture_id, const std::optional<Color>& transparent) {
    const auto& [palette, assets, picture] = *context_;
    std::string_view path = texture_id;
    if (map_->file)
        if (const auto own = map_->file->images.find(path); own != map_->file->images.end()) path = own->second;
    // The reader has warned of it, with its place in the map.
    const bool missing = path.empty() && !texture_id.empty();

    const Palette::Swatch swatch =
        palette.find({.texture_id = path, .material = shading_.material, .unlit = shading_.unlit}, assets, picture);
    const Paint& plain = picture.paints[swatch.paint];
    const bool has_image = plain.fill == Paint::Fill::Image && plain.image != assets.placeholder_image();
    Found found{swatch.paint, swatch.size, has_image || plain.fill == Paint::Fill::Target};
    if (!missing && !layer_->blend_mode && !(transparent && has_image)) return found;

    Paint own = plain;
    own.blend = layer_->blend_mode.value_or(plain.blend);
    if (transparent && has_image) own.image = without(plain.image, *transparent);
    if (missing) {
        own.fill = Paint::Fill::Image;
        own.image = assets.placeholder_image();
        found.size = Vec2(own.image->width, own.image->height);
    }
    found.paint = static_cast<PaintId>(picture.paints.size());
    picture.paints.push_back(std::move(own));
    return found;
}

std::shared_ptr<const Image> MapPaints::without(const std::shared_ptr<const Image>& original, Color color) {
    const std::array key{linear_to_srgb8(color.r), linear_to_srgb8(color.g), linear_to_srgb8(color.b)};
    for (const Keyed& keyed : keyed_)
        if (keyed.color == key && keyed.original.lock() == original) return keyed.image;
    auto image = std::make_shared<Image>(*original);
    for (auto pixel = image->pixels.begin(); pixel != image->pixels.end(); pixel += 4)
        if (std::equal(key.begin(), key.end(), pixel)) std::fill_n(pixel, 4, 0);
    return keyed_.emplace_back(original, key, std::move(image)).image;
}

} // namespace orrery::view
