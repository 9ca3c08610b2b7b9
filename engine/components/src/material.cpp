#include <orrery/components/material.hpp>
#include <orrery/reflect.hpp>
#include <orrery/reflect/letter_case.hpp>

#include <algorithm>
#include <stdexcept>

namespace orrery {
namespace {

using reflect::Decoder;
using reflect::Value;

constexpr std::string_view type_names[] = {"Texture", "Float", "Vec2", "Vec3", "Vec4", "Color", "Int", "Bool"};
constexpr std::string_view built_in_materials[] = {"", "default_sprite", "lit_sprite", "unlit"};

template <class T>
T read_as(const reflect::Member& member, Decoder& decoder) {
    T value{};
    decoder.read_member(member.key, reflect::type_of<T>(), &value, member.value);
    return value;
}

void load_tagged(Uniform& uniform, const reflect::Member& member, Decoder& decoder) {
    const auto is = [&](std::string_view name) { return reflect::same_in_any_case(member.key, name); };
    if (is("Float"))
        uniform = read_as<float>(member, decoder);
    else if (is("Vec2"))
        uniform = read_as<Vec2>(member, decoder);
    else if (is("Vec3"))
        uniform = read_as<Vec3>(member, decoder);
    else if (is("Vec4"))
        uniform = read_as<Vec4>(member, decoder);
    else if (is("Color"))
        uniform = read_as<Color>(member, decoder);
    else if (is("Int"))
        uniform = static_cast<float>(read_as<int>(member, decoder));
    else if (is("Bool"))
        uniform = read_as<bool>(member, decoder) ? 1.0F : 0.0F;
    else if (is("Texture"))
        uniform = Uniform::texture(read_as<std::string>(member, decoder));
    else
        decoder.error(member.value, "unknown type " + reflect::quote(member.key) +
                                        reflect::suggestion(member.key, type_names) +
                                        "; expected Float, Vec2, Vec3, Vec4, Color, Int, Bool or Texture");
}

void load_uniform(Uniform& uniform, const Value& value, Decoder& decoder) {
    const std::size_t length = value.is_list() ? value.items().size() : 0;
    if (value.is_object() && value.members().size() == 1) {
        load_tagged(uniform, value.members()[0], decoder);
    } else if (value.is_number()) {
        uniform = {};
        decoder.read(uniform.value.x, value);
    } else if (value.is_string()) {
        Color color;
        decoder.read(color, value);
        uniform = color;
    } else if (length >= 2 && length <= 4) {
        uniform = {};
        uniform.size = static_cast<int>(length);
        for (int i = 0; i < uniform.size; ++i)
            decoder.read_item(i, reflect::type_of<float>(), &uniform.value[i], value.items()[i]);
    } else {
        decoder.expected(R"(a number, 2 to 4 numbers, a hex colour, or one typed value such as {"Float": 1})", value);
    }
}

Value dump_uniform(const Uniform& uniform, reflect::Encoder& encoder) {
    const std::string_view name = uniform.type_name();
    const auto tagged = [&]<class T>(const T& value) {
        return Value::Members{{std::string(name), encoder.write_member(name, reflect::type_of<T>(), &value)}};
    };
    if (uniform.size <= 0) return tagged(uniform.texture_id);
    if (uniform.size == 1) return tagged(uniform.value.x);
    if (uniform.size == 2) return tagged(Vec2(uniform.value));
    return uniform.size == 3 ? tagged(Vec3(uniform.value)) : tagged(uniform.value);
}

} // namespace

Uniform Uniform::texture(std::string path) {
    Uniform uniform;
    uniform.size = 0;
    uniform.texture_id = std::move(path);
    return uniform;
}

std::string_view Uniform::type_name() const {
    return size >= 4 && is_color ? "Color" : type_names[std::clamp(size, 0, 4)];
}

void Uniform::describe(reflect::Describe<Uniform>& type) {
    type.doc(R"({"Float": 1}, or likewise a Vec2, Vec3, Vec4, Color or Texture)");
    type.field(&Uniform::size, "size").hidden();
    type.field(&Uniform::value, "value").hidden();
    type.field(&Uniform::is_color, "is_color").hidden();
    // Under the key that files give it, so that loading looks for the image.
    type.field(&Uniform::texture_id, "Texture").hidden().asset("image");
    type.load([](auto&... arguments) { load_uniform(arguments...); });
    type.dump([](auto&... arguments) { return dump_uniform(arguments...); });
    type.restored([](Uniform& uniform) {
        if (uniform.size < 0 || uniform.size > 4) throw std::runtime_error("a uniform has four numbers at most");
    });
}

bool Material2D::has_graph() const {
    return !std::ranges::contains(built_in_materials, material_id);
}

void Material2D::describe(reflect::Describe<Material2D>& type) {
    type.category("Visuals").doc("How the entity's sprite, text, tilemap or particles are shaded and blended.");
    type.field(&Material2D::blend_mode).doc("How it is combined with what is behind it.");
    type.field(&Material2D::material_id)
        .asset("material")
        .doc("default_sprite or lit_sprite, which are the same; unlit, which ignores lights; or a .material file.");
    type.field(&Material2D::uniforms).doc("Values for the parameters of a .material file, by name.");
    type.field(&Material2D::normal_map_id)
        .asset("image")
        .doc("Which way each texel faces, for lights. Red is to the right and green is up.");
    type.field(&Material2D::filter).doc("How images are read between texels. Default is the project's setting.");
}

} // namespace orrery
