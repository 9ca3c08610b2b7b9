#include <orrery/reflect/unknown_keys.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace orrery::reflect {
namespace {

// Finds members by key without scanning a large map once for each of its entries.
class Finder {
public:
    Value* step(Value& from, const Value& step) {
        if (!step.is_string()) {
            const auto index = step.to_unsigned();
            return index && from.is_list() && *index < from.items().size() ? &from.items()[*index] : nullptr;
        }
        if (!from.is_object() || from.members().size() <= 32) return from.find(step.string());
        auto& index = indices_[&from];
        if (index.empty())
            for (Member& member : from.members()) index.emplace(member.key, &member.value);
        const auto found = index.find(step.string());
        return found == index.end() ? nullptr : found->second;
    }

private:
    std::map<const Value*, std::map<std::string_view, Value*>> indices_;
};

} // namespace

void sort_by_path(UnknownKeys& keys) {
    const auto rank = [](const Value& step) {
        return std::pair(step.is_string() ? std::string_view(step.string()) : "", step.to_unsigned());
    };
    std::ranges::stable_sort(keys, [&](const UnknownKey& a, const UnknownKey& b) {
        return std::ranges::lexicographical_compare(a.path, b.path, {}, rank, rank);
    });
}

void restore(const UnknownKeys& keys, Value& encoded) {
    // Adding a key moves its object's other members, so every place is found first and the deepest are filled first.
    std::multimap<std::size_t, std::pair<Value*, const UnknownKey*>, std::greater<>> places;
    Finder finder;
    for (const UnknownKey& unknown : keys) {
        Value* place = &encoded;
        for (const Value& step : unknown.path)
            if (place) place = finder.step(*place, step);
        if (place && place->is_object() && !finder.step(*place, unknown.key))
            places.insert({unknown.path.size(), {place, &unknown}});
    }
    for (const auto& [depth, found] : places) found.first->append(found.second->key, found.second->value);
}

} // namespace orrery::reflect
