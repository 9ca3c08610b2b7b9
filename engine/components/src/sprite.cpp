#include <orrery/components/sprite.hpp>
#include <orrery/components/sprite_animator.hpp>
#include <orrery/reflect/decoder.hpp>
#include <orrery/reflect/letter_case.hpp>

namespace orrery {
namespace {

using reflect::Value;

// The cells of a grid are named by their numbers, which a file may give without the quotes.
void name_cell(Value& region) {
    const std::optional<std::uint64_t> cell = region.to_unsigned();
    if (!cell) return;
    const std::uint32_t origin = region.origin();
    region = std::to_string(*cell);
    region.set_origin(origin);
}

void load_sprite(Sprite& sprite, const Value& value, reflect::Decoder& decoder) {
    if (!value["region"].is_number()) return decoder.read_fields(reflect::type_of<Sprite>(), &sprite, value);
    Value named = value;
    name_cell(*named.find("region"));
    decoder.read_fields(reflect::type_of<Sprite>(), &sprite, named);
}

void load_clip(SpriteClip& clip, Value value, reflect::Decoder& decoder) {
    if (Value* const frames = value.find("frames"); frames && frames->is_list())
        for (Value& frame : frames->items()) name_cell(frame);
    decoder.read_fields(reflect::type_of<SpriteClip>(), &clip, value);
}

} // namespace

bool is_atlas(std::string_view texture_id) {
    constexpr std::string_view ending = ".atlas";
    return texture_id.size() >= ending.size() &&
           reflect::same_in_any_case(texture_id.substr(texture_id.size() - ending.size()), ending);
}

void Sprite::describe(reflect::Describe<Sprite>& type) {
    type.category("Visuals").doc("Draws an image, or a part of one, in the XY plane.");
    type.field(&Sprite::texture_id)
        .asset("texture")
        .doc("A PNG, JPEG or .atlas file, or a camera's target. Empty or `__white` is solid, and `__circle` a disc.");
    type.field(&Sprite::color).doc("Multiplies the image.");
    type.field(&Sprite::size).doc("With none, that of the part of the image shown. A negative side flips it.");
    type.field(&Sprite::anchor).doc("The point that is on the entity: [0, 0] is the bottom left, [0.5, 0] the feet.");
    type.field(&Sprite::uv_rect).doc("The part of the image or region to show: u0, v0, u1, v1, with v down.");
    type.field(&Sprite::region)
        .doc("A region's name or a cell's number, in the atlas, or in the one beside the image.");
    type.field(&Sprite::z_order).doc("Higher is on top.");
    type.field(&Sprite::y_sort).doc("Within its z_order, whether a lower y is in front.");
    type.field(&Sprite::visible).doc("Off, it is not drawn, and its image stays loaded.");
    type.load([](auto&... arguments) { load_sprite(arguments...); });
}

void SpriteClip::describe(reflect::Describe<SpriteClip>& type) {
    type.field(&SpriteClip::frames).doc("Regions of the sprite's atlas.");
    type.field(&SpriteClip::fps).range(0).doc("Frames a second.");
    type.field(&SpriteClip::looping).doc("If not, it stays on its last frame.");
    type.load([](auto&... arguments) { load_clip(arguments...); });
}

void SpriteAnimator::describe(reflect::Describe<SpriteAnimator>& type) {
    type.category("Visuals").doc("Steps the region of its entity's sprite through a clip.");
    type.field(&SpriteAnimator::clips).doc("By name.");
    type.field(&SpriteAnimator::playing).doc("A clip's name. A new name starts that clip, and none stops it.");
    type.field(&SpriteAnimator::speed).doc("Multiplies the clip's fps. 0 holds it, and below 0 it runs backwards.");
    type.field(&SpriteAnimator::frame).reported().range(0).doc("The place in the clip's frames. A file may set it.");
    type.field(&SpriteAnimator::finished).reported().doc("Whether a clip that does not loop has reached its end.");
    type.field(&SpriteAnimator::share).hidden();
    type.field(&SpriteAnimator::started).hidden();
}

} // namespace orrery
