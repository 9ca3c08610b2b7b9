// How a database comes to know components, resources, bundles and query types.
#include "storage/catalog.hpp"

#include <orrery/ecs/error.hpp>

#include <bit>

namespace orrery::detail {
namespace {

constexpr std::string_view anonymous_prefixes[] = {"{anonymous}::", "(anonymous namespace)::"};

/// Whether another file could use the same name for a different type.
bool is_local(std::string_view cpp_name) {
    for (const std::string_view mark : {"{anonymous}", "(anonymous", "<unnamed", "(unnamed", "lambda", ")::"})
        if (cpp_name.find(mark) != std::string_view::npos) return true;
    return false;
}

std::string readable(std::string_view cpp_name) {
    std::string name(cpp_name);
    for (const std::string_view prefix : anonymous_prefixes)
        for (std::size_t at = name.find(prefix); at != std::string::npos; at = name.find(prefix))
            name.erase(at, prefix.size());
    return name;
}

template <class Map>
typename Map::mapped_type find_in(const Map& map, std::string_view key) {
    const auto found = map.find(key);
    return found == map.end() ? nullptr : found->second;
}

} // namespace

Component& Database::component(ComponentId id) const {
    const auto index = static_cast<std::size_t>(id);
    if (index >= catalog_->components.size()) throw Error("the world has no component " + std::to_string(index));
    return *catalog_->components[index];
}

Component& Database::define(const TypeInfo& info) {
    require_unlocked("bring in a new component");
    const std::string name(info.name);
    if (name.empty()) throw Error("a component needs a name");
    if (find_in(catalog_->components_by_name, name)) throw Error("there is already a component named '" + name + "'");
    if (!std::has_single_bit(info.alignment) || info.size % info.alignment != 0)
        throw Error("component '" + name + "': its alignment must be a power of two that divides its size");
    if (info.destroy && !info.move)
        throw Error("component '" + name + "': with a function to destroy it, it needs one to move it");

    const auto id = static_cast<ComponentId>(catalog_->components.size());
    Component& component = *catalog_->components.emplace_back(new Component{id, info, name});
    component.info.name = component.name;
    component.registered = true;
    component.cover(tables_.size());
    catalog_->components_by_name.emplace(name, &component);
    if (info.storage == Storage::Sparse) {
        component.sparse = &catalog_->sparse_sets.emplace_back(component);
        sparse_components_.push_back(&component);
    }
    return component;
}

Component* Database::find_slowly(const ComponentType& type) const {
    if (void* const known = types_.find(&type, type.hash)) return static_cast<Component*>(known);
    Component* const found = find_in(catalog_->components_by_cpp_name, type.info.name);
    if (found && (found->info.size != type.info.size || found->info.alignment != type.info.alignment ||
                  found->info.storage != type.info.storage))
        throw Error("two different types are called " + found->cpp_name + ", and the world has one of them as '" +
                    found->name + "'");
    return found;
}

Component& Database::learn(const ComponentType& type) {
    Component* component = find_slowly(type);
    if (component && locked()) return *component;
    if (!component) {
        const std::string base = readable(type.info.name);
        std::string name = base;
        for (int copy = 2; find_in(catalog_->components_by_name, name); ++copy)
            name = base + '#' + std::to_string(copy);
        TypeInfo info = type.info;
        info.name = name;
        component = &define(info);
        component->registered = false;
        component->cpp_name = type.info.name;
        if (!is_local(type.info.name)) catalog_->components_by_cpp_name.emplace(type.info.name, component);
    }
    types_.put(&type, type.hash, component);
    return *component;
}

void Database::rename(Component& component, std::string_view name) {
    require_unlocked("name a component");
    const auto refuse = [&](const std::string& reason) {
        throw Error("cannot register " + readable(component.cpp_name) + " as '" + std::string(name) + "': " + reason);
    };
    if (name.empty()) refuse("a component needs a name");
    if (component.registered && component.name != name) refuse("it is registered as '" + component.name + "'");
    if (const Component* other = find_in(catalog_->components_by_name, name); other && other != &component)
        refuse("that name belongs to " +
               (other->cpp_name.empty() ? "a component defined at run time" : readable(other->cpp_name)));

    catalog_->components_by_name.erase(component.name);
    component.name = name;
    component.info.name = component.name;
    component.registered = true;
    catalog_->components_by_name.emplace(name, &component);
}

Bundle& Database::learn(const BundleType& type) {
    if (void* const known = types_.find(&type, type.hash)) {
        types_.put(&type, type.hash, known);
        return *static_cast<Bundle*>(known);
    }
    Bundle bundle;
    for (std::size_t i = 0; i < type.count; ++i) bundle.components.push_back(&component(*type.types[i]));
    bundle.table = &table_for(bundle.components);
    for (const Component* component : bundle.components)
        bundle.columns.push_back(component->column_in(bundle.table->id()));
    Bundle& kept = catalog_->bundles.emplace_back(std::move(bundle));
    types_.put(&type, type.hash, &kept);
    return kept;
}

QueryState& Database::query(const QueryType& type) {
    require_unlocked("make a query");
    if (void* const found = types_.find(&type, type.hash)) return *static_cast<QueryState*>(found);
    TermList terms(*this);
    type.describe(terms);
    QueryState& state = catalog_->queries.emplace_back(std::move(terms), false);
    types_.put(&type, type.hash, &state);
    return state;
}

Resource* Database::find_by_cpp_name(const ResourceType& type) const {
    return find_in(catalog_->resources_by_cpp_name, type.name);
}

Resource& Database::resource(const ResourceType& type) {
    require_unlocked("bring in a new resource");
    if (void* const found = types_.find(&type, type.hash)) return *static_cast<Resource*>(found);
    Resource* resource = find_by_cpp_name(type);
    if (!resource) {
        resource = &catalog_->resources.emplace_back(Resource{.name = readable(type.name)});
        if (!is_local(type.name)) catalog_->resources_by_cpp_name.emplace(type.name, resource);
    }
    types_.put(&type, type.hash, resource);
    return *resource;
}

} // namespace orrery::detail
