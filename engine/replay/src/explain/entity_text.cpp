#include "explain/words.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/replay/explanation.hpp>
#include <orrery/scene/json.hpp>

#include <algorithm>
#include <format>
#include <map>
#include <utility>

namespace orrery {
namespace {

using reflect::printable;

constexpr std::size_t most_fields_shown = 8;
/// So that one list does not crowd out the other fields.
constexpr std::size_t most_items_shown = 3;
constexpr std::size_t widest_value = 64;

std::string value_text(const reflect::Value& value) {
    if (value.is_null()) return "none";
    if (value.is_string()) return reflect::quote(value.string());
    const std::string json = to_json(value, 0);
    return json.size() <= widest_value ? printable(json) : '(' + reflect::summary(value) + ')';
}

/// Empty if it has no name.
std::string doer_of(const Cause& cause) {
    std::string doer;
    switch (cause.kind) {
    case Cause::Kind::System: doer = printable(cause.name); break;
    case Cause::Kind::Command: doer = "a command of " + printable(cause.name); break;
    case Cause::Kind::Callback: doer = "a callback for the event " + printable(cause.name); break;
    case Cause::Kind::Inbox: doer = "work from the inbox"; break;
    case Cause::Kind::Outside: doer = cause.part.empty() ? "code outside the frame" : ""; break;
    default: break;
    }
    if (cause.part.empty()) return doer;
    return printable(cause.part) + (cause.part_for.entity ? " of " + explain(cause.part_for) : "") +
           (doer.empty() ? "" : ", in " + doer);
}

std::string moment_of(const Cause& cause) {
    if (cause.kind == Cause::Kind::Restore) return std::format("before the restored snapshot of frame {}", cause.frame);
    if (cause.kind == Cause::Kind::Earlier) return std::format("before watching began after frame {}", cause.frame);
    if (cause.frame == 0) return "while loading";
    return std::format("{} frame {}", cause.kind == Cause::Kind::Outside ? "after" : "in", cause.frame);
}

std::string change_text(const Change& change) {
    constexpr std::string_view verbs[] = {"added", "changed", "removed", "last written"};
    std::string text = std::format("  {} {}\n", verbs[std::to_underlying(change.kind)], explain(change.cause));
    std::vector<std::vector<std::string>> rows;
    std::map<std::string, std::size_t> items;
    for (const FieldChange& field : change.fields)
        if (rows.size() < most_fields_shown && items[field.path.substr(0, field.path.find('['))]++ < most_items_shown)
            rows.push_back({printable(field.path), value_text(field.before) + " -> " + value_text(field.after)});
    if (change.fields.size() > rows.size()) rows.push_back({"and more"});
    return text + replay::in_columns(rows, "      ");
}

std::string handed_text(const ComponentHistory& component) {
    if (!component.handed) return {};
    return std::format("  taken for writing {}{}\n", explain(*component.handed),
                       component.compared ? ", but left as it was"
                                          : " (not registered, so its values cannot be compared)");
}

std::string life_text(const EntityHistory& entity) {
    std::string text =
        std::format("{}, after frame {}\n  spawned {}\n", explain(static_cast<const NamedEntity&>(entity)),
                    entity.frame, explain(entity.spawned));
    if (!entity.despawned) return text;
    text += "  despawned " + explain(*entity.despawned);
    if (entity.despawned_with.entity) text += ", along with its ancestor " + explain(entity.despawned_with);
    return text + '\n';
}

bool is_as_spawned(const ComponentHistory& component, const Cause& spawned) {
    const Cause& cause = component.changes.front().cause;
    return component.present && component.changes.front().kind != Change::Kind::Changed && !component.handed &&
           std::tie(cause.kind, cause.frame, cause.name, cause.part) ==
               std::tie(spawned.kind, spawned.frame, spawned.name, spawned.part);
}

std::string fields_text(const ComponentHistory& component) {
    if (!component.value.is_object()) return component.value.is_null() ? "" : "  " + value_text(component.value) + '\n';
    std::vector<std::vector<std::string>> rows;
    for (const auto& [field, value] : component.value.members()) {
        const Change* const last = component.last_change(field);
        rows.push_back(
            {printable(field), value_text(value), last ? explain(last->cause) : "not known since the restore"});
    }
    return replay::in_columns(rows, "  ");
}

} // namespace

std::string explain(const NamedEntity& entity) {
    const std::string id = std::format("entity {}", entity.entity.bits());
    return entity.name.empty() ? id : std::format("{} ({})", printable(entity.name), id);
}

std::string explain(const Cause& cause) {
    const std::string doer = doer_of(cause);
    return moment_of(cause) + (doer.empty() ? "" : " by " + doer);
}

std::string explain(const EntityHistory& entity) {
    std::string text = life_text(entity);
    std::vector<std::string> untouched;
    for (const ComponentHistory& component : entity.components) {
        if (is_as_spawned(component, entity.spawned))
            untouched.push_back(component.key);
        else
            text += std::format("\n{}\n{}{}", printable(component.key), change_text(component.changes.front()),
                                handed_text(component));
    }
    if (untouched.empty()) return text;
    const bool seen = entity.spawned.kind != Cause::Kind::Restore && entity.spawned.kind != Cause::Kind::Earlier;
    return text + '\n' +
           replay::wrapped(std::format("Nobody has written {} since {}.", replay::listed(untouched, "or"),
                                       seen ? "it was spawned" : std::format("frame {}", entity.spawned.frame)));
}

std::string explain(const EntityHistory& entity, std::string_view key) {
    std::string text = life_text(entity) + '\n';
    const ComponentHistory* const component = entity.find(key);
    if (!component) {
        std::vector<std::string> others;
        for (const ComponentHistory& other : entity.components)
            if (other.present) others.push_back(other.key);
        const std::string_view has = entity.despawned ? "had" : "has";
        return text + replay::wrapped(std::format("It {} no {}, and nobody was seen to add or remove one. It {} {}.",
                                                  has, printable(key), has,
                                                  others.empty() ? "no components" : replay::listed(others)));
    }
    if (const std::string fields = fields_text(*component); !fields.empty())
        text += std::format("{}{}, and who last changed each field\n{}\n", printable(key),
                            !component->present ? " as it was removed"
                            : entity.despawned  ? " as it was at the end"
                                                : "",
                            fields);
    text += std::format("What happened to {}, newest first\n{}", printable(key), handed_text(*component));
    for (const Change& change : component->changes) text += (change.gap_follows ? "  ...\n" : "") + change_text(change);
    return text;
}

} // namespace orrery
