#include "staged_scene.hpp"

#include "report.hpp"

#include <orrery/reflect/text.hpp>

namespace orrery::scene {
namespace {

using reflect::Kind;

void find_stand_ins(const reflect::Type& type, void* object, std::vector<Entity*>& found) {
    if (type.kind == Kind::Entity) {
        auto* const field = static_cast<Entity*>(object);
        if (reference_of(*field) != nobody) found.push_back(field);
    } else if (type.kind == Kind::Struct) {
        for (const reflect::Field& field : type.fields)
            if (field.is_state()) find_stand_ins(*field.type, field.in(object), found);
        if (!type.parts) return;
        for (const reflect::Part& part : type.parts(object)) find_stand_ins(*part.type, part.value, found);
    } else if (type.kind == Kind::List || type.kind == Kind::Array || type.kind == Kind::Optional) {
        for (std::size_t i = 0, n = type.length(object); i < n; ++i)
            find_stand_ins(type.element(), type.at(object, i), found);
    } else if (type.kind == Kind::Map) {
        for (const auto& [key, entry] : type.entries(object))
            find_stand_ins(type.element(), const_cast<void*>(entry), found);
    }
}

} // namespace

std::vector<Entity*> stand_ins(const StagedComponent& component) {
    std::vector<Entity*> found;
    if (component.refers) find_stand_ins(*component.type, component.value, found);
    return found;
}

void StagedScene::report(Severity severity, std::uint32_t origin, std::size_t entity, std::string_view path,
                         std::string_view message) {
    const std::string owner = entity == nobody ? "" : (entities[entity].name ? "entity " : "") + label(entity);
    std::string text = locate(owner, path, message);
    diagnostics.push_back(document ? document->at(origin, severity, std::move(text))
                                   : Diagnostic{.severity = severity, .message = std::move(text)});
}

std::string StagedScene::label(std::size_t entity) const {
    if (const auto& name = entities[entity].name) return reflect::quote(*name);
    if (is_prefab) return entity == 0 ? "the root" : "an unnamed child";
    return "entities[" + std::to_string(entity) + "]";
}

StagedComponent* StagedScene::find(std::size_t entity, ComponentId id) {
    const auto own = components_of(entity);
    const auto found = std::ranges::find(own, id, &StagedComponent::id);
    return found == own.end() ? nullptr : &*found;
}

StagedComponent& StagedScene::add(std::size_t entity, ComponentId id, const reflect::Type& type, const void* from) {
    StagedEntity& owner = entities[entity];
    // Only the last range can grow, so any other moves to the end first.
    if (owner.end != components.size()) {
        const std::size_t begin = components.size();
        for (std::size_t i = owner.begin; i < owner.end; ++i) components.push_back(StagedComponent(components[i]));
        owner.begin = begin;
    }
    components.push_back({id, false, &type, values.make(type, from)});
    owner.end = components.size();
    return components.back();
}

} // namespace orrery::scene
