#include "footprint.hpp"
#include "state.hpp"

#include <orrery/app/app.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/replay/snapshot.hpp>

#include <algorithm>

namespace orrery {
namespace replay {
namespace {

void copy_reflected(void* to, const void* from, const void* type) {
    static_cast<const reflect::Type*>(type)->copy(to, from);
}

class CatalogCopiers final : public detail::Copiers {
public:
    explicit CatalogCopiers(const Catalog& catalog) : catalog_(catalog) {}

    detail::Copier of_component(const detail::Component& component) const override {
        if (component.cpp_name == type_name<Name>()) return copier_of(reflect::type_of<Name>());
        const ComponentEntry* const entry = catalog_.find(component.id);
        return checked("component", component.name, entry ? entry->type : nullptr);
    }
    detail::Copier of_event(std::string_view name) const override {
        const auto entry = std::ranges::find(catalog_.events(), name, &EventEntry::key);
        return checked("event", name, entry == catalog_.events().end() ? nullptr : entry->type);
    }

private:
    static detail::Copier checked(std::string_view kind, std::string_view name, const reflect::Type* type) {
        if (!type || !type->lifecycle.copy) refuse_to_save(kind, name, type);
        return copier_of(*type);
    }

    const Catalog& catalog_;
};

void take(const App& app, State& state) {
    state.origin = Restored::FromMemory;
    state.late.clear();
    take_image(app.world(), CatalogCopiers(app.catalog()), state.world);

    state.resources.clear();
    for (const ResourceEntry& entry : app.catalog().resources()) {
        const void* const value = entry.find(app.world());
        if (!value) continue;
        if (!entry.type->lifecycle.copy) refuse_to_save("resource", entry.key, entry.type);
        state.resources.push_back({entry.key, reflect::Object(*entry.type, value)});
    }

    const std::span<const SavedState::Entry> entries = SavedState::of(app).entries();
    const auto fits = [](const Keyed& kept, const SavedState::Entry& entry) {
        return kept.key == entry.key && &kept.value.type() == entry.type;
    };
    if (!std::ranges::equal(state.saved, entries, fits)) {
        state.saved.clear();
        for (const SavedState::Entry& entry : entries) state.saved.push_back({entry.key, reflect::Object(*entry.type)});
    }
    for (std::size_t i = 0; i < entries.size(); ++i) entries[i].save(state.saved[i].value.data());
}

// In place, as services and systems keep references to them.
void restore_resources(App& app, const State& state) {
    for (const ResourceEntry& entry : app.catalog().resources()) {
        const reflect::Object* const saved = find(state.resources, entry.key);
        if (!saved) {
            // A file may be older than the resource, which then stays as the game set it up.
            if (state.origin == Restored::FromMemory) entry.remove(app.world());
            continue;
        }
        reflect::Object copy = *saved;
        void* const place = entry.ensure(app.world());
        entry.type->destroy(place);
        entry.type->move(place, copy.data());
    }
}

void restore(App& app, const State& state) {
    state.require_owner(app);
    World& world = app.world();
    restore_image(world, state.world);
    for (const detail::ValuesImage& late : state.late) {
        detail::Copies one(late.component->info, late.values.copier());
        for (std::size_t i = 0; i < late.entities.size(); ++i) {
            one.append(late.values.at(i), 1);
            world.set_by_id(late.entities[i], {late.component->id, one.at(0)});
            one.clear();
        }
    }
    restore_resources(app, state);

    const SavedState& hooks = SavedState::of(app);
    for (const SavedState::Entry& entry : hooks.entries()) {
        const reflect::Object* const saved = find(state.saved, entry.key);
        if (saved && &saved->type() == entry.type)
            entry.restore(saved->data());
        else
            entry.restore(reflect::Object(*entry.type).data());
    }
    hooks.refresh(state.origin);
}

} // namespace

State::State(const App& app) : types(app.defined_types()) {}

void State::require_owner(const App& app) const {
    if (types != app.defined_types())
        throw Error("the snapshot is another App's: carry it over with encode_snapshot and decode_snapshot");
}

void refuse_to_save(std::string_view kind, std::string_view name, const reflect::Type* type) {
    const std::string reason = type ? "it cannot be copied" : "it is not registered with App::" + std::string(kind);
    throw Error("cannot save the " + std::string(kind) + ' ' + reflect::quote(name) + ": " + reason);
}

detail::Copier copier_of(const reflect::Type& type) {
    return {copy_reflected, &type};
}

const reflect::Type* reflected_type(detail::Copier copier) {
    return copier.copy == copy_reflected ? static_cast<const reflect::Type*>(copier.context) : nullptr;
}

const reflect::Object* find(const std::vector<Keyed>& all, std::string_view key) {
    const auto found = std::ranges::find(all, key, &Keyed::key);
    return found == all.end() ? nullptr : &found->value;
}

} // namespace replay

Snapshot::Snapshot() = default;
Snapshot::Snapshot(std::unique_ptr<replay::State> state) : state_(std::move(state)) {}
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

Snapshot::Snapshot(const App& app) {
    take(app);
}

void Snapshot::take(const App& app) {
    std::unique_ptr<replay::State> state = std::move(state_);
    if (!state || state->types != app.defined_types()) state = std::make_unique<replay::State>(app);
    replay::take(app, *state);
    state_ = std::move(state);
}

void Snapshot::restore(App& app) const {
    replay::restore(app, state());
}

const replay::State& Snapshot::state() const {
    if (!state_) throw Error("the snapshot is empty");
    return *state_;
}

std::uint64_t Snapshot::frame() const {
    return state().world.pipeline.time.frame;
}

std::size_t Snapshot::memory() const {
    return state_ ? replay::footprint(*state_) : 0;
}

} // namespace orrery
