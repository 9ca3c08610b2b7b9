#include "play/last_writer.hpp"

#include "play/component_view.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/replay/explanation.hpp>

#include <format>

namespace orrery::editor {
namespace {

constexpr std::size_t most_writer_details = 4;

/// Nothing but the editor changes a game between its frames.
std::string editor_cause_text(const Cause& cause) {
    if (cause.kind != Cause::Kind::Outside && cause.kind != Cause::Kind::Loading) return explain(cause);
    return std::format("after frame {} by an edit of the running game", cause.frame);
}

bool is_in_field(std::string_view path, std::string_view field) {
    return field.empty() || path.substr(0, path.find_first_of(".[")) == field;
}

} // namespace

LastWriter find_last_writer(const EntityHistory& entity, std::string_view component, std::string_view field) {
    const ComponentHistory* const history = entity.find(component);
    if (!history) return {.summary = "It has no " + reflect::printable(component), .found = true};
    const Change* const change = field.empty() ? &history->changes.front() : history->last_change(field);
    if (!change) return {.summary = "Its last writer is not known"};

    const Cause& cause = change->cause;
    LastWriter writer{.frame = cause.frame, .found = change->kind != Change::Kind::Found};
    if (!writer.found)
        writer.summary = cause.frame == 0 ? "Unchanged since the game was loaded"
                                          : std::format("Unchanged since frame {}", cause.frame);
    else
        writer.summary = (change->kind == Change::Kind::Added ? "Added " : "Changed ") + editor_cause_text(cause);
    if (cause.kind == Cause::Kind::System || cause.kind == Cause::Kind::Command) writer.system = cause.name;

    for (const FieldChange& each : change->fields)
        if (is_in_field(each.path, field) && writer.details.size() < most_writer_details)
            writer.details.push_back((each.path == field ? "" : reflect::printable(each.path) + ": ") +
                                     brief_text(each.before) + " → " + brief_text(each.after));
    if (history->handed && history->compared)
        writer.details.push_back("Taken for writing " + editor_cause_text(*history->handed) + ", but left as it was");
    return writer;
}

} // namespace orrery::editor
