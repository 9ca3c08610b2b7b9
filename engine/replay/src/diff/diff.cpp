#include "diff/side.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/replay/diff.hpp>
#include <orrery/replay/snapshot_file.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/json.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace replay {
namespace {

using reflect::Value;
using Subject = Difference::Subject;

/// A list of up to so many numbers is a vector, and is shown whole.
constexpr std::size_t longest_vector = 4;
/// Up to this length, each item that differs gets a line.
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

/// Calls `visit(key, first, second)` for each key of either object, with null where one lacks it.
template <class F>
void each_key(const Value& a, const Value& b, const F& visit) {
    std::map<std::string_view, const Value*> others;
    for (const auto& [key, value] : b.members()) others.emplace(key, &value);
    for (const auto& [key, value] : a.members()) {
        const auto other = others.extract(key);
        visit(key, &value, other ? other.mapped() : nullptr);
    }
    for (const auto& [key, value] : b.members())
        if (others.contains(key)) visit(key, nullptr, &value);
}

class Comparison {
public:
    Comparison(const Side& a, const Side& b) {
        for (std::uint32_t slot = 1; slot < std::max(a.slots(), b.slots()); ++slot) compare_slot(a, b, slot);
        compare_by_key(Subject::Resource, a.resources(), b.resources());
        compare_by_key(Subject::Events, a.events(), b.events());
        compare_by_key(Subject::SavedState, a.saved(), b.saved());
        compare_by_key(Subject::World, a.pipeline(), b.pipeline());
        // It follows from nearly any other difference, and would only bury that one.
        if (found.empty()) compare_by_key(Subject::World, a.bookkeeping(), b.bookkeeping());
    }

    std::vector<Difference> found;

private:
    void begin_entity(Entity entity, const Value& components) {
        const Value& name = components["name"];
        subject_ = {.entity = entity, .name = name.is_string() ? name.string() : ""};
    }

    void compare_slot(const Side& a, const Side& b, std::uint32_t slot) {
        const Entity first = a.entity_at(slot), second = b.entity_at(slot);
        const Value before = a.components(slot), after = b.components(slot);
        if (first == second) {
            begin_entity(first, before);
            return compare("", &before, &after);
        }
        const auto keys = [](const Value& components) {
            Value::List all;
            for (const reflect::Member& member : components.members()) all.emplace_back(member.key);
            return Value(std::move(all));
        };
        const Value first_keys = keys(before), second_keys = keys(after);
        begin_entity(first, before);
        if (first) report("", &first_keys, nullptr);
        begin_entity(second, after);
        if (second) report("", nullptr, &second_keys);
    }

    void compare_by_key(Subject subject, const Value& a, const Value& b) {
        each_key(a, b, [&](const std::string& key, const Value* first, const Value* second) {
            subject_ = {.subject = subject, .name = key};
            compare("", first, second);
        });
    }

    void compare(const std::string& path, const Value* a, const Value* b) {
        if (a && b && same(*a, *b)) return;
        if (a && b && a->is_object() && b->is_object()) {
            each_key(*a, *b, [&](const std::string& key, const Value* first, const Value* second) {
                compare(path.empty() ? key : path + '.' + key, first, second);
            });
        } else if (a && b && a->is_list() && b->is_list() && !(is_vector(*a) && is_vector(*b))) {
            compare_lists(path, a->items(), b->items());
        } else {
            report(path, a, b);
        }
    }

    static bool is_vector(const Value& list) {
        return list.items().size() <= longest_vector && std::ranges::all_of(list.items(), &Value::is_number);
    }

    void compare_lists(const std::string& path, const Value::List& a, const Value::List& b) {
        const std::size_t length = std::max(a.size(), b.size());
        const std::size_t known = found.size();
        for (std::size_t i = 0; i < length; ++i) {
            const Value* const first = i < a.size() ? &a[i] : nullptr;
            const Value* const second = i < b.size() ? &b[i] : nullptr;
            if (first && second && same(*first, *second)) continue;
            if (length > short_list && found.size() > known)
                ++found.back().further_items;
            else
                compare(path + '[' + std::to_string(i) + ']', first, second);
        }
    }

    void report(const std::string& path, const Value* a, const Value* b) {
        Difference& difference = found.emplace_back(subject_);
        difference.path = path;
        if (a) difference.first = *a;
        if (b) difference.second = *b;
    }

    Difference subject_;
};

std::string brief(const Value& value) {
    constexpr std::size_t room = 100;
    std::string text = to_json(value, 0);
    while (text.ends_with('\n')) text.pop_back();
    if (text.size() <= room) return text;
    std::size_t end = room;
    while ((text[end] & 0xC0) == 0x80) --end; // not inside a character
    return text.substr(0, end) + "...";
}

std::string subject_text(const Difference& difference) {
    switch (difference.subject) {
    case Subject::Resource: return "resource " + difference.name;
    case Subject::Events: return "unread " + difference.name;
    case Subject::SavedState: return "state " + difference.name;
    case Subject::World: return "world " + difference.name;
    case Subject::Entity: break;
    }
    const std::string id = "entity " + std::to_string(difference.entity.bits());
    return difference.name.empty() ? id : reflect::quote(difference.name) + " (" + id + ")";
}

} // namespace
} // namespace replay

std::string Difference::text() const {
    std::string line = replay::subject_text(*this);
    if (!path.empty()) line += subject == Subject::Entity ? " " : path.starts_with('[') ? "" : ".";
    line += path + ": ";
    if (first && second)
        line += replay::brief(*first) + " -> " + replay::brief(*second);
    else if (first || second)
        line += (first ? "only in the first: " : "only in the second: ") + replay::brief(first ? *first : *second);
    if (further_items != 0)
        line += ", and " + std::to_string(further_items) + (further_items == 1 ? " more item" : " more items");
    return reflect::printable(line);
}

std::vector<Difference> diff(const App& app, const Snapshot& first, const Snapshot& second) {
    return replay::Comparison(replay::Side(encode_snapshot(app, first)), replay::Side(encode_snapshot(app, second)))
        .found;
}

std::expected<std::vector<Difference>, Diagnostic> diff_files(const std::filesystem::path& first,
                                                              const std::filesystem::path& second) {
    std::optional<replay::Side> sides[2];
    for (std::optional<replay::Side>* side = sides; const std::filesystem::path* path : {&first, &second}) {
        const auto bytes = read_file(*path);
        if (!bytes) return std::unexpected(bytes.error());
        try {
            (side++)->emplace(*bytes);
        } catch (const replay::Unreadable& error) {
            return std::unexpected(Diagnostic{.file = path->string(), .message = error.what()});
        }
    }
    return replay::Comparison(*sides[0], *sides[1]).found;
}

} // namespace orrery
