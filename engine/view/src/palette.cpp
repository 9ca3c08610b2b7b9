#include <orrery/view/palette.hpp>

namespace orrery {

Palette::Swatch Palette::find(std::string_view texture_id, const Material2D* material, const Assets& assets,
                              Picture2D& picture) {
    Paint paint;
    Vec2 size{32, 32};
    if (texture_id == "__circle") {
        paint.fill = Paint::Fill::Disc;
    } else if (!texture_id.empty() && texture_id != "__white") {
        paint.fill = Paint::Fill::Image;
        paint.image = assets.image(texture_id);
        if (!paint.image) paint.image = assets.placeholder_image();
        size = Vec2(paint.image->width, paint.image->height);
    }
    if (material) {
        paint.blend = material->blend_mode;
        paint.unlit = material->material_id == "unlit";
        paint.nearest = material->filter != TextureFilter::Linear;
        if (!material->normal_map_id.empty()) paint.normal_map = assets.image(material->normal_map_id);
    }
    picture.paints.push_back(std::move(paint));
    return {static_cast<PaintId>(picture.paints.size() - 1), size};
}

} // namespace orrery
