// Keeping an unknown key with its list item while the list changes.
#include <orrery/reflect/hash.hpp>
#include <orrery/reflect/type.hpp>
#include <orrery/reflect/unknown_keys.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace orrery::reflect {
namespace {

using Hashes = std::vector<std::uint64_t>;
constexpr std::size_t gone = ~std::size_t{0};

bool in_a_list(const UnknownKey& key) {
    return !key.path.empty() && !std::ranges::all_of(key.path, &Value::is_string);
}

Part among(std::span<const Part> parts, const Value& step) {
    const auto found = step.is_string() ? std::ranges::find(parts, step.string(), &Part::key) : parts.end();
    return found == parts.end() ? Part() : *found;
}

/// Passes through the layers that files do not show.
Part unwrap(Part at) {
    while (at.type) {
        const Type& type = *at.type;
        if (type.transparent)
            at = {at.key, type.fields[0].type, type.fields[0].in(at.value)};
        else if (type.kind == Kind::Optional)
            at = type.length(at.value) ? Part{at.key, &type.element(), type.at(at.value, 0)} : Part();
        else
            break;
    }
    return at;
}

bool is_list(Part at) {
    return at.type->kind == Kind::List || at.type->kind == Kind::Array;
}

Hashes hash_items(Part list) {
    Hashes hashes(list.type->length(list.value));
    for (std::size_t i = 0; i < hashes.size(); ++i)
        hashes[i] = hash(list.type->element(), list.type->at(list.value, i));
    return hashes;
}

/// For each item of `before`, its place in `now`.
std::vector<std::size_t> match(const Hashes& before, const Hashes& now) {
    std::map<std::uint64_t, std::pair<std::vector<std::size_t>, std::vector<std::size_t>>> alike;
    for (std::size_t i = 0; i < before.size(); ++i) alike[before[i]].first.push_back(i);
    for (std::size_t i = 0; i < now.size(); ++i) alike[now[i]].second.push_back(i);

    std::vector<std::size_t> places(before.size(), gone);
    bool only_edited = before.size() == now.size();
    for (const auto& [hash, group] : alike) {
        const auto& [were, are] = group;
        if (were.size() == are.size())
            for (std::size_t i = 0; i < were.size(); ++i) places[were[i]] = are[i];
        only_edited = only_edited && (std::ranges::includes(were, are) || std::ranges::includes(are, were));
    }
    if (only_edited)
        for (std::size_t i = 0; i < places.size(); ++i) places[i] = i;
    return places;
}

class Walker {
public:
    /// Calls `choose(list, step)` at each index in the path, for the item to go on with. False if that was `gone`.
    template <class Path, class Choose>
    bool walk(std::span<const Part> roots, Path& path, Choose choose) {
        Part at = unwrap(among(roots, path[0]));
        for (auto step = path.begin() + 1; at.type && step != path.end(); ++step) {
            if (step->is_string()) {
                at = unwrap(member(at, *step));
                continue;
            }
            if (!is_list(at)) break;
            const std::size_t index = choose(at, *step);
            if (index >= at.type->length(at.value)) return false;
            at = unwrap({{}, &at.type->element(), at.type->at(at.value, index)});
        }
        return true;
    }

private:
    Part member(Part at, const Value& step) {
        if (at.type->kind != Kind::Map) return among(at.type->members(at.value), step);
        auto& entries = maps_[at.value];
        if (entries.empty()) entries = at.type->entries(at.value);
        const auto found = std::ranges::lower_bound(entries, step.string(), {}, &MapEntry::key);
        if (found == entries.end() || found->key != step.string()) return {};
        return {found->key, &at.type->element(), const_cast<void*>(found->value)};
    }

    std::map<const void*, std::vector<MapEntry>> maps_;
};

/// An array shares its address with its first item, so a list is known by its type too.
using ListId = std::pair<const Type*, const void*>;

} // namespace

void anchor(UnknownKeys& keys, std::span<const Part> roots) {
    Walker walker;
    std::set<ListId> noted;
    for (UnknownKey& key : keys) {
        if (!in_a_list(key) || !among(roots, key.path[0]).type) continue;
        key.lists.clear();
        walker.walk(roots, key.path, [&](Part list, const Value& step) {
            key.lists.push_back(noted.emplace(list.type, list.value).second ? hash_items(list) : Hashes());
            return step.to_unsigned().value_or(gone);
        });
    }
}

UnknownKeys follow(const UnknownKeys& keys, std::span<const Part> roots, UnknownKeys& lost) {
    Walker walker;
    std::map<ListId, std::vector<std::size_t>> matched;
    UnknownKeys moved;
    for (const UnknownKey& key : keys) {
        Value::List path = key.path;
        std::size_t level = 0;
        const auto choose = [&](Part list, Value& step) {
            std::vector<std::size_t>& places = matched[{list.type, list.value}];
            if (level < key.lists.size() && !key.lists[level].empty())
                places = match(key.lists[level], hash_items(list));
            ++level;
            const std::size_t before = step.to_unsigned().value_or(gone);
            const std::size_t now = before < places.size() ? places[before] : before;
            step = now;
            return now;
        };
        if (!in_a_list(key) || walker.walk(roots, path, choose))
            moved.push_back({std::move(path), key.key, key.value});
        else
            lost.push_back({key.path, key.key, key.value});
    }
    return moved;
}

} // namespace orrery::reflect
