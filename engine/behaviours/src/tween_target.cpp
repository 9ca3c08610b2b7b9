#include "tween_target.hpp"

#include <orrery/app/public_keys.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/reflect/letter_case.hpp>
#include <orrery/reflect/text.hpp>

namespace orrery {
namespace {

struct Shorthand {
    std::string_view name, component, path;
};

constexpr Shorthand shorthands[] = {
    {"PositionX", "transform", "position.x"}, {"PositionY", "transform", "position.y"},
    {"PositionZ", "transform", "position.z"}, {"Rotation", "transform", "rotation"},
    {"Scale", "transform", "scale"},          {"ScaleX", "transform", "scale.x"},
    {"ScaleY", "transform", "scale.y"},       {"ScaleZ", "transform", "scale.z"},
    {"Opacity", "sprite", "color.a"},         {"Opacity", "text", "color.a"},
    {"Opacity", "ui_text", "color.a"},        {"Opacity", "ui_image", "color.a"},
    {"Opacity", "ui_panel", "color.a"},       {"Opacity", "tilemap", "color.a"},
};

std::string unknown(const Catalog& catalog, std::string_view key, bool has_path) {
    if (has_path)
        return "there is no component " + reflect::quote(key) + reflect::suggestion(key, public_keys(catalog));
    std::vector<std::string_view> names;
    for (const Shorthand& shorthand : shorthands) names.push_back(shorthand.name);
    return R"(it is neither a name such as "PositionX" nor a path such as "sprite.color.a")" +
           reflect::suggestion(key, names);
}

} // namespace

std::expected<TweenTarget, std::string> TweenTarget::parse(const Catalog& catalog, std::string_view text) {
    TweenTarget target;
    bool is_shorthand = false;
    for (const auto& [name, component, path] : shorthands) {
        if (!reflect::same_in_any_case(name, text)) continue;
        is_shorthand = true;
        if (const ComponentEntry* entry = catalog.find(component))
            if (auto number = NumberPath::parse(*entry->type, path))
                target.places_.push_back({entry->id, std::move(*number)});
    }
    if (is_shorthand) return target;

    const std::string_view key = text.substr(0, text.find_first_of(".["));
    const ComponentEntry* const entry = catalog.find(key);
    if (!entry) return std::unexpected(unknown(catalog, key, key != text));
    if (entry->type->derived) return std::unexpected("the engine works out " + reflect::quote(key) + " by itself");
    auto number = NumberPath::parse(*entry->type, text.substr(key.size()));
    if (!number) return std::unexpected(std::move(number.error()));
    target.places_.push_back({entry->id, std::move(*number)});
    return target;
}

std::string TweenTarget::set(World& world, Entity entity, double value) const {
    bool found = false;
    for (const auto& [component, path] : places_) {
        if (!world.read_by_id(entity, component)) continue;
        const TypeInfo& info = world.component_info(component);
        if (info.immutable) return "that component is immutable";
        if (!info.owner.empty() && world.find_system(info.owner))
            return "only the system " + reflect::quote(info.owner) + " may write that component";
        if (!path.set(world.write_by_id(entity, component), value)) return "the field has no such value as yet";
        found = true;
    }
    return found ? "" : "the entity lacks that component";
}

} // namespace orrery
