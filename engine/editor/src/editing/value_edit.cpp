#include "editing/value_edit.hpp"

#include <algorithm>

namespace orrery::editor {
namespace {

using Action = ValueEdit::Action;

template <class V>
V* step_into(V& value, const Value& step) {
    if (step.is_string()) return value.find(step.string());
    const std::size_t index = step.to_unsigned().value_or(SIZE_MAX);
    return value.is_list() && index < value.items().size() ? &value.items()[index] : nullptr;
}

/// How many steps lead to the value that is replaced, or to the container that changes.
std::size_t depth_of(const ValueEdit& edit) {
    return edit.path.size() - (edit.action != Action::Set && edit.action != Action::Append && !edit.path.empty());
}

bool change_container(Value& container, const ValueEdit& edit) {
    if (edit.action == Action::Append) {
        if (container.is_list()) container.items().push_back(edit.value);
        return container.is_list();
    }
    const Value* const item = edit.path.empty() ? nullptr : step_into(container, edit.path.back());
    if (!item) return false;
    if (container.is_list()) {
        container.items().erase(container.items().begin() + (item - container.items().data()));
        return true;
    }
    const auto member = std::ranges::find(container.members(), edit.path.back().string(), &reflect::Member::key);
    if (edit.action != Action::Rename)
        container.members().erase(member);
    else if (container.find(edit.value.string()))
        return false;
    else
        member->key = edit.value.string();
    return true;
}

/// A number that reads as the same float keeps its spelling.
void replace_written(Value& written, const Value& value) {
    if (written.is_list() && value.is_list() && written.items().size() == value.items().size()) {
        for (std::size_t i = 0; i < value.items().size(); ++i) replace_written(written.items()[i], value.items()[i]);
    } else if (!written.is_number() || !value.is_number() || value.is_integer() ||
               Value(static_cast<float>(written.number())) != value) {
        written = value;
    }
}

} // namespace

std::string dotted(const Value::List& path) {
    std::string text;
    for (const Value& step : path)
        text.append(&step == path.data() ? "" : ".").append(step.is_string() ? step.string() : reflect::summary(step));
    return text;
}

bool apply_edit(Value& target, const ValueEdit& edit) {
    Value* at = &target;
    for (std::size_t i = 0; i < depth_of(edit); ++i) {
        const Value& step = edit.path[i];
        const bool may_add = edit.action == Action::Set && i + 1 == edit.path.size();
        if (may_add && at->is_object() && step.is_string() && !at->find(step.string())) at->append(step.string(), {});
        at = step_into(*at, step);
        if (!at) return false;
    }
    if (edit.action != Action::Set) return change_container(*at, edit);
    *at = edit.value;
    return true;
}

void write_edit(Value& written, const Value& edited, const ValueEdit& edit) {
    if (!written.is_object() && edited.is_object()) written = Value::object();
    Value* at = &written;
    const Value* whole = &edited;
    for (std::size_t i = 0; i < depth_of(edit); ++i) {
        const Value& step = edit.path[i];
        const Value* const part = step_into(*whole, step);
        if (!part) return;
        if (Value* const next = step_into(*at, step); next && !next->is_null()) {
            at = next;
            whole = part;
            continue;
        }
        if (at->is_object() && step.is_string())
            at->set(step.string(), *part);
        else
            *at = *whole;
        return;
    }
    if (edit.action == Action::Set)
        replace_written(*at, at->is_string() && !edit.as_text.empty() ? Value(edit.as_text) : *whole);
    else if (!change_container(*at, edit))
        *at = *whole;
}

} // namespace orrery::editor
