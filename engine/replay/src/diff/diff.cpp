#include "diff/side.hpp"
#include "diff/value_differences.hpp"

#include <orrery/reflect/plural.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/replay/diff.hpp>
#include <orrery/replay/snapshot_file.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/json.hpp>

#include <algorithm>

namespace orrery {
namespace replay {
namespace {

using reflect::Value;
using Subject = Difference::Subject;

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
            return compare(&before, &after);
        }
        const auto keys = [](const Value& components) {
            Value::List all;
            for (const reflect::Member& member : components.members()) all.emplace_back(member.key);
            return Value(std::move(all));
        };
        const Value first_keys = keys(before), second_keys = keys(after);
        begin_entity(first, before);
        if (first) compare(&first_keys, nullptr);
        begin_entity(second, after);
        if (second) compare(nullptr, &second_keys);
    }

    void compare_by_key(Subject subject, const Value& a, const Value& b) {
        for (const ValueDifference& member : pair_members(a, b)) {
            subject_ = {.subject = subject, .name = member.path};
            compare(member.first, member.second);
        }
    }

    void compare(const Value* a, const Value* b) {
        for (const auto& [path, first, second, further_items] : value_differences("", a, b, 1)) {
            Difference& difference = found.emplace_back(subject_);
            difference.path = path;
            if (first) difference.first = *first;
            if (second) difference.second = *second;
            difference.further_items = further_items;
        }
    }

    Difference subject_;
};

std::string brief(const Value& value) {
    constexpr std::size_t room = 100;
    std::string text = to_json(value, 0);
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
    if (further_items != 0) line += ", and " + reflect::counted(further_items, "more item");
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
        } catch (const std::bad_alloc&) {
            return std::unexpected(
                Diagnostic{.file = path->string(), .message = "there is not enough memory to read it"});
        }
    }
    return replay::Comparison(*sides[0], *sides[1]).found;
}

} // namespace orrery
