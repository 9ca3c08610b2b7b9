#include <orrery/app/app.hpp>
#include <orrery/app/package.hpp>
#include <orrery/app/run_control.hpp>
#include <orrery/app/saved_state.hpp>
#include <orrery/app/state_hash.hpp>
#include <orrery/reflect/text.hpp>

#include <algorithm>

namespace orrery {

App::App()
    : defined_types_(std::make_shared<std::forward_list<reflect::Type>>()), packages_(std::make_unique<Packages>()) {
    world_.emplace_resource<RunControl>();
    world_.name_resource<RunControl>("run_control");
    world_.emplace_resource<SavedState>();
}

App::~App() = default;

App& App::import(Module module) {
    if (std::ranges::contains(imported_, module)) return *this;
    // Noted first, so that modules may import each other.
    imported_.push_back(module);
    try {
        module(*this);
    } catch (...) {
        std::erase(imported_, module); // or a second try would seem to succeed
        throw;
    }
    return *this;
}

App& App::import(const Package& package) {
    packages_->import(*this, package);
    return *this;
}

void App::claim(std::string_view kind, std::string_view key, const reflect::Type& type) {
    if (key.empty()) throw Error("the " + std::string(kind) + ' ' + reflect::quote(type.name) + " needs a key");
    packages_->claim(kind, key, &type);
}

void App::claim_system(std::string_view name) {
    // A system that was removed leaves its name free.
    if (!world_.find_system(name)) packages_->release("system", name);
    packages_->claim("system", name);
}

void App::add_component(std::string_view key, ComponentId id, const reflect::Type& type, Visibility visibility) {
    // A package may be the first to import one of the engine's modules, whose components are not the package's.
    const bool built_in = world_.database().component(id).cpp_name.starts_with("orrery::");
    catalog_.add(ComponentEntry{std::string(key), id, &type, visibility, built_in ? "" : packages_->importing()});
}

ComponentId App::define_component(reflect::Type type, Storage storage) {
    claim("component", type.name, type);
    if (world_.find_component(type.name) != ComponentId::None)
        throw Error("there is already a component " + reflect::quote(type.name));
    const reflect::Type& kept = defined_types_->emplace_front(std::move(type));
    TypeInfo info{.name = kept.name,
                  .size = static_cast<std::uint32_t>(kept.size),
                  .alignment = static_cast<std::uint32_t>(kept.alignment),
                  .storage = storage,
                  .context = &kept};
    if (!kept.trivial) {
        info.move = [](void* to, void* from, const void* context) noexcept {
            static_cast<const reflect::Type*>(context)->move(to, from);
        };
        info.destroy = [](void* value, const void* context) noexcept {
            static_cast<const reflect::Type*>(context)->destroy(value);
        };
    }
    const ComponentId id = world_.define_component(info);
    add_component(kept.name, id, kept, Visibility::Public);
    return id;
}

void App::run_after_load(Entity system) {
    after_load_.push_back(system);
}

void App::finish_load() {
    for (const Entity system : after_load_)
        if (world_.alive(system) && world_.enabled(system) && world_.can_run(system)) world_.run(system);
}

std::uint64_t App::hash() const {
    return StateHash::of(*this).whole();
}

} // namespace orrery
