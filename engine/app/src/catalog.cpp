#include <orrery/app/catalog.hpp>
#include <orrery/ecs/error.hpp>
#include <orrery/reflect/text.hpp>

#include <algorithm>

namespace orrery {
namespace {

constexpr std::size_t absent = ~std::size_t{0};

auto place_of(const std::vector<std::size_t>& by_key, std::span<const ComponentEntry> entries, std::string_view key) {
    return std::ranges::lower_bound(by_key, key, {}, [&](std::size_t i) -> std::string_view { return entries[i].key; });
}

template <class Entry>
bool add_once(std::vector<Entry>& entries, Entry entry, const char* kind) {
    using reflect::quote;
    for (const Entry& known : entries) {
        // Types are compared by name, because each shared library has a description of its own.
        const bool same_type = known.type->name == entry.type->name;
        if (same_type && known.key == entry.key) return false;
        if (same_type || known.key == entry.key)
            throw Error(kind + quote(entry.type->name) + " cannot be " + quote(entry.key) + ": " +
                        quote(known.type->name) + " is registered as " + quote(known.key));
    }
    entries.push_back(std::move(entry));
    return true;
}

} // namespace

const ComponentEntry* Catalog::find(std::string_view key) const {
    const auto place = place_of(by_key_, components_, key);
    if (place != by_key_.end() && components_[*place].key == key) return &components_[*place];
    for (const std::size_t i : by_key_)
        if (std::ranges::contains(components_[i].type->former_keys, key)) return &components_[i];
    return nullptr;
}

const ComponentEntry* Catalog::find(ComponentId id) const {
    const auto index = static_cast<std::size_t>(id);
    return index < by_id_.size() && by_id_[index] != absent ? &components_[by_id_[index]] : nullptr;
}

void Catalog::add(ComponentEntry entry) {
    if (find(entry.id)) return;
    const auto id = static_cast<std::size_t>(entry.id);
    by_id_.resize(std::max(by_id_.size(), id + 1), absent);
    by_id_[id] = components_.size();
    if (entry.visibility == Visibility::Public)
        by_key_.insert(place_of(by_key_, components_, entry.key), components_.size());
    components_.push_back(std::move(entry));
}

bool Catalog::add(ResourceEntry entry) {
    return add_once(resources_, std::move(entry), "the resource ");
}

bool Catalog::add(EventEntry entry) {
    return add_once(events_, std::move(entry), "the event ");
}

} // namespace orrery
