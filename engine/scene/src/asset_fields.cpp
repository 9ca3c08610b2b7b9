// Finding the files that a component's fields name.
#include "reader.hpp"
#include "report.hpp"

#include <orrery/components/material.hpp>
#include <orrery/components/sprite.hpp>
#include <orrery/reflect/text.hpp>

namespace orrery::scene {
namespace {

using reflect::Kind;

bool has_elements(const reflect::Type& type) {
    return type.kind == Kind::List || type.kind == Kind::Array || type.kind == Kind::Optional || type.kind == Kind::Map;
}

bool leads_to_asset(const reflect::Type& type, std::set<const reflect::Type*>& seen) {
    if (!seen.insert(&type).second) return false;
    if (has_elements(type)) return leads_to_asset(type.element(), seen);
    return type.parts || std::ranges::any_of(type.fields, [&](const reflect::Field& field) {
               return field.is_named() && (!field.asset.empty() || leads_to_asset(*field.type, seen));
           });
}

/// The kind of file that a field's text names. Empty if it names none, as it is built in.
std::string_view file_kind(std::string_view kind, const std::string& name) {
    if (kind == "material") return Material2D{.material_id = name}.has_graph() ? kind : "";
    if (kind == "font" && name == "default") return {};
    if (kind != "texture") return kind;
    if (name == white_texture || name == circle_texture) return {};
    return is_atlas(name) ? "atlas" : "image";
}

} // namespace

bool AssetFiles::may_name_one(const reflect::Type& type) {
    const auto [known, is_new] = types_.try_emplace(&type);
    if (std::set<const reflect::Type*> seen; is_new) known->second = leads_to_asset(type, seen);
    return known->second;
}

bool AssetFiles::meet(const AssetRoot& root, std::string_view kind, const std::string& path) {
    if (path.empty() || kind.empty()) return true;
    if (kind == "target") {
        targets.insert(path);
        return true;
    }
    if (!met_.emplace(kind, path).second) return true;
    std::filesystem::path file = root.find(path);
    if (file.empty()) {
        missing.push_back(path);
        return false;
    }
    found.push_back({kind, std::move(file)});
    return true;
}

void AssetFiles::excuse_targets(const AssetRoot& root, Diagnostics& diagnostics) const {
    if (targets.empty() || diagnostics.empty()) return;
    std::set<std::string, std::less<>> excused;
    for (const std::string& target : targets) excused.insert(root.missing("texture", target));
    std::erase_if(diagnostics, [&](const Diagnostic& one) {
        const std::size_t start = one.message.rfind("there is no texture ");
        return start != std::string::npos && excused.contains(std::string_view(one.message).substr(start));
    });
}

void Reader::find_assets(const reflect::Type& type, const Value& value, std::string_view kind, std::string_view field) {
    if (kind.empty() && !prefabs_.assets.may_name_one(type)) return;
    if (type.transparent) {
        const reflect::Field& only = type.fields[0];
        find_assets(*only.type, value, only.asset.empty() ? kind : only.asset, field);
    } else if (type.kind == Kind::Optional) {
        find_assets(type.element(), value, kind, field);
    } else if (value.is_string() && !kind.empty()) {
        if (!prefabs_.assets.meet(prefabs_.root(), file_kind(kind, value.string()), value.string()))
            problems.push_back(
                {Severity::Warning, std::string(field), prefabs_.root().missing(kind, value.string()), value.origin()});
    } else if (value.is_list() && has_elements(type)) {
        for (std::size_t i = 0; i < value.items().size(); ++i)
            find_assets(type.element(), value.items()[i], kind, join_path(field, '[' + std::to_string(i) + ']'));
    } else if (value.is_object()) {
        for (const auto& [key, member] : value.members()) {
            if (type.kind == Kind::Map)
                find_assets(type.element(), member, kind, join_path(field, reflect::printable(key)));
            else if (const reflect::Field* inner = type.find(key))
                find_assets(*inner->type, member, inner->asset, join_path(field, key));
            else if (const ComponentEntry* held = type.parts ? catalog().find(key) : nullptr)
                find_assets(*held->type, member, {}, join_path(field, key));
        }
    }
}

} // namespace orrery::scene
