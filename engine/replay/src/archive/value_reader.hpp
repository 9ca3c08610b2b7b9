#pragma once

#include "archive/schema.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace orrery {
class Catalog;
}

namespace orrery::replay {

/// Whether something that is registered as `key` with that type is what a file calls `saved`.
bool goes_by(std::string_view key, const reflect::Type& type, std::string_view saved);

/// Among entries with a `key` and a `type`, the one of that key, or else one that had it formerly; or null.
template <class Entry>
const Entry* find_saved(std::span<const Entry> entries, std::string_view saved) {
    auto found = std::ranges::find(entries, saved, &Entry::key);
    if (found == entries.end())
        found =
            std::ranges::find_if(entries, [saved](const Entry& each) { return goes_by(each.key, *each.type, saved); });
    return found == entries.end() ? nullptr : &*found;
}

/// A value that is sound, and that today's type cannot take. Its text begins with the value's place.
struct Unfit : Unreadable {
    using Unreadable::Unreadable;
};

/// Reads what a ValueWriter wrote into the types of today. Fields are matched by name, and an enum's values too.
class ValueReader {
public:
    /// The catalog has the types of the components that a ComponentBag holds. With none, those are left out.
    ValueReader(const Schema& schema, const Catalog* catalog) : schema_(schema), catalog_(catalog) {}

    /// What the file lacks keeps the value that it has. Throws Unreadable, or Unfit with a place that begins with
    /// `key`.
    void read(Input& in, std::uint64_t saved_type, std::string_view key, const reflect::Type& type, void* object);

    /// The places, such as `health.armour`, of what was read and has been left out since the type no longer has it.
    std::set<std::string> dropped;

private:
    struct Plan;
    /// Where one saved field goes: to a field, to a migration, or nowhere.
    struct Step {
        const reflect::Field* field = nullptr;
        const reflect::Migration* migration = nullptr;
        Plan* plan = nullptr;
    };
    /// How one saved type is read into one type.
    struct Plan {
        const SavedType* saved;
        const reflect::Type* type;
        bool raw;
        Plan* inner = nullptr; ///< for the elements, or the stand-in
        std::vector<Step> steps;
    };

    Plan& plan_for(const SavedType& saved, const reflect::Type& type);
    bool same_bytes(const SavedType& saved, const reflect::Type& type) const;
    void read(Input& in, Plan& plan, void* object);
    void read_named(Input& in, std::string_view name, Plan& plan, void* object);
    void read_by_kind(Input& in, Plan& plan, void* object);
    void read_number(Input& in, const Plan& plan, void* object) const;
    void read_sequence(Input& in, Plan& plan, void* object);
    void read_fields(Input& in, Plan& plan, void* object);
    void read_parts(Input& in, const reflect::Type& type, void* object);
    void drop(Input& in, std::string_view name, const SavedType& saved);
    std::string place() const;
    [[noreturn]] void refuse(std::string_view reason) const;

    const Schema& schema_;
    const Catalog* catalog_;
    std::map<std::pair<const SavedType*, const reflect::Type*>, Plan> plans_;
    std::vector<std::string_view> path_;
    int depth_ = 0;
};

} // namespace orrery::replay
