#include "diff/value_differences.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace orrery::replay {
namespace {

using reflect::Value;

constexpr std::size_t longest_vector = 4;
constexpr std::size_t short_list = 16;

bool same(const Value& a, const Value& b) {
    if (a.kind() != b.kind()) return false;
    if (a.is_list()) return std::ranges::equal(a.items(), b.items(), same);
    if (a.is_object())
        return std::ranges::equal(a.members(), b.members(), [](const reflect::Member& x, const reflect::Member& y) {
            return x.key == y.key && same(x.value, y.value);
        });
    if (!a.is_number()) return a == b;
    if (std::isnan(a.number())) return std::isnan(b.number());
    return a == b && std::signbit(a.number()) == std::signbit(b.number());
}

bool is_vector(const Value& list) {
    return list.items().size() <= longest_vector && std::ranges::all_of(list.items(), &Value::is_number);
}

struct ValueWalk {
    void compare(const std::string& path, const Value* a, const Value* b) {
        if (a && b ? same(*a, *b) : a == b) return;
        if (a && b && a->is_object() && b->is_object()) {
            for (const ValueDifference& member : pair_members(*a, *b))
                compare(path.empty() ? member.path : path + '.' + member.path, member.first, member.second);
        } else if (a && b && a->is_list() && b->is_list() && !(is_vector(*a) && is_vector(*b))) {
            compare_lists(path, a->items(), b->items());
        } else {
            found.push_back({path, a, b});
        }
    }

    void compare_lists(const std::string& path, const Value::List& a, const Value::List& b) {
        const std::size_t length = std::max(a.size(), b.size());
        for (std::size_t i = 0, given = 0; i < length; ++i) {
            const Value* const first = i < a.size() ? &a[i] : nullptr;
            const Value* const second = i < b.size() ? &b[i] : nullptr;
            if (first && second && same(*first, *second)) continue;
            if (length > short_list && given >= most_items && given != 0) {
                ++found.back().further_items;
                continue;
            }
            const std::size_t known = found.size();
            compare(path + '[' + std::to_string(i) + ']', first, second);
            given += found.size() > known;
        }
    }

    std::size_t most_items;
    std::vector<ValueDifference> found;
};

} // namespace

std::vector<ValueDifference> value_differences(const std::string& path, const Value* first, const Value* second,
                                               std::size_t most_items) {
    ValueWalk walk{most_items};
    walk.compare(path, first, second);
    return std::move(walk.found);
}

std::vector<ValueDifference> pair_members(const Value& first, const Value& second) {
    std::map<std::string_view, const Value*> others;
    for (const auto& [key, value] : second.members()) others.emplace(key, &value);
    std::vector<ValueDifference> pairs;
    for (const auto& [key, value] : first.members()) {
        const auto other = others.extract(key);
        pairs.push_back({key, &value, other ? other.mapped() : nullptr});
    }
    for (const auto& [key, value] : second.members())
        if (others.contains(key)) pairs.push_back({key, nullptr, &value});
    return pairs;
}

} // namespace orrery::replay
