// Following a dotted path, such as `Turret.patrol.route.0.at.x`, down a copy of a prefab: children, a component,
// fields.
#include "reader.hpp"

#include <orrery/app/public_keys.hpp>
#include <orrery/reflect/object.hpp>
#include <orrery/reflect/parse_number.hpp>
#include <orrery/reflect/text.hpp>

#include <algorithm>

namespace orrery::scene {
namespace {

using reflect::Kind;
using reflect::quote;

std::size_t index_of(std::string_view step) {
    return reflect::parse_number<std::size_t>(step).value_or(nobody);
}

std::string no_item(std::string_view step, std::size_t length) {
    return "expected a place in a list of " + std::to_string(length) + ", from 0, found " + quote(step);
}

} // namespace

struct Reader::Override {
    /// What is left of the path.
    std::string_view rest;
    const Value& value;
    /// The way so far from `components`, as kept keys have it.
    Value::List steps;
    /// The kind of file that the last field on the way names, if any.
    std::string_view asset;

    bool done() const { return rest.empty(); }
    std::string_view next() const { return rest.substr(0, rest.find('.')); }
    std::string_view take(std::size_t length) {
        const std::string_view taken = rest.substr(0, length);
        rest.remove_prefix(std::min(length + 1, rest.size()));
        return taken;
    }
    std::string_view take() { return take(next().size()); }
};

void Reader::apply_overrides(Copy copy, const Value& overrides) {
    for (const auto& [path, value] : overrides.members()) {
        prefix_ = "override " + quote(path);
        current_ = copy.root;
        Override edit{path, value, {}};
        if (path.empty() || path.starts_with('.') || path.ends_with('.'))
            error(value, "expected a dotted path, such as \"transform.position\"");
        else if (std::ranges::count(path, '.') >= max_json_depth)
            error(value, "the path is longer than the limit of 256 steps");
        else
            override_entity(copy, edit);
        // The path says it all, and the decoder's own would repeat its end.
        for (reflect::Problem& problem : problems)
            if (problem.path == path.substr(path.rfind('.') + 1)) problem.path.clear();
        flush_problems();
    }
    prefix_.clear();
    children_.reset();
}

void Reader::override_entity(Copy copy, Override& edit) {
    if (edit.done()) return error(edit.value, "the path ends at an entity; name one of its components too");
    if (edit.rest == "name") {
        if (children_) children_->remove_name(scene_.entities[current_], current_);
        read(scene_.entities[current_].name, edit.value);
        if (children_) children_->add_name(scene_.entities[current_], current_);
        return;
    }

    // These two words settle what a child with the name of a component would leave open.
    const bool only_component = edit.rest.starts_with("components."), only_child = edit.rest.starts_with("children.");
    if (only_component || only_child) edit.take();

    const std::string_view key = edit.next();
    const ComponentEntry* entry = only_child ? nullptr : catalog().find(key);
    if (Value* kept = only_child || entry ? nullptr : find_kept({}, key)) {
        edit.take();
        return override_kept(*kept, edit);
    }
    if (!only_component && !(entry && scene_.find(current_, entry->id))) {
        const std::size_t known_problems = problems.size();
        if (const std::size_t child = find_child(copy, edit); child != nobody) {
            current_ = child;
            return override_entity(copy, edit);
        }
        if (problems.size() != known_problems) return;
    }
    if (entry) return override_component(*entry, edit);

    std::vector<std::string_view> known = public_keys(catalog());
    // A suggestion looks at every child, so only the first few of a file's bad paths get one of those.
    const std::size_t end = ++lost_paths_ <= 10 ? copy.end : copy.begin;
    for (std::size_t i = copy.begin; i < end; ++i)
        if (scene_.entities[i].parent == current_ && scene_.entities[i].name) known.push_back(*scene_.entities[i].name);
    error(edit.value, "there is no component or child " + quote(key) + reflect::suggestion(key, known));
}

// By the longest name that fits, or else by its place among the children.
std::size_t Reader::find_child(Copy copy, Override& edit) {
    if (!children_) children_.emplace(scene_, copy.begin, copy.end);
    for (std::size_t length = edit.rest.size(); length != std::string_view::npos;
         length = edit.rest.substr(0, length).rfind('.')) {
        const auto [child, repeated] = children_->named(current_, edit.rest.substr(0, length));
        if (child == nobody) continue;
        const std::string_view name = edit.take(length);
        if (repeated) error(edit.value, "several children are named " + quote(name) + "; say which with children.N");
        return repeated ? nobody : child;
    }
    const std::size_t by_place = children_->nth(current_, index_of(edit.next()));
    if (by_place != nobody) edit.take();
    return by_place;
}

void Reader::override_component(const ComponentEntry& entry, Override& edit) {
    if (entry.key == instance_key || entry.type->derived || !entry.type->lifecycle.copy)
        return error(edit.value, quote(entry.key) + " cannot be overridden");
    edit.steps.emplace_back(edit.take());
    StagedComponent* component = scene_.find(current_, entry.id);
    if (!component) component = &scene_.add(current_, entry.id, *entry.type);
    const std::size_t references = scene_.references.size();
    override_field(*entry.type, component->value, {}, edit);
    component->refers = component->refers || scene_.references.size() != references;
}

void Reader::override_field(const reflect::Type& type, void* object, reflect::Range range, Override& edit) {
    if (edit.done()) {
        forget_replaced(edit.steps, edit.value);
        read(type, object, edit.value, range);
        find_assets(type, edit.value, edit.asset, {});
        for (reflect::UnknownKey& key : unknown) key.path.insert_range(key.path.begin(), edit.steps);
        return keep_unknown_keys();
    }
    if (type.transparent) {
        const reflect::Field& only = type.fields[0];
        if (!only.asset.empty()) edit.asset = only.asset;
        return override_field(*only.type, only.in(object), only.range, edit);
    }
    if (type.kind == Kind::Struct) return override_member(type, object, edit);
    if (type.kind == Kind::Any) return override_kept(*static_cast<Value*>(object), edit);
    if (type.kind == Kind::Optional) {
        if (type.length(object) == 0) type.container.reset(object, 1);
        return override_field(type.element(), type.at(object, 0), range, edit);
    }
    const std::string_view step = edit.take();
    if (type.kind == Kind::Map) {
        edit.steps.emplace_back(step);
        return override_field(type.element(), type.container.insert(object, std::string(step)), range, edit);
    }
    if (type.kind != Kind::List && type.kind != Kind::Array && type.kind != Kind::Vector)
        return error(edit.value, "the path goes on to " + quote(step) + " in a value that is given whole");

    const std::size_t axis =
        type.kind == Kind::Vector && step.size() == 1 ? std::string_view("xyzw").find(step) : nobody;
    const std::size_t index = axis != nobody ? axis : index_of(step);
    if (index >= type.length(object)) return error(edit.value, no_item(step, type.length(object)));
    edit.steps.emplace_back(index);
    override_field(type.element(), type.at(object, index), range, edit);
}

void Reader::override_member(const reflect::Type& type, void* object, Override& edit) {
    const std::string_view step = edit.take();
    if (const reflect::Field* field = type.find(step)) {
        if (field->role == reflect::Role::Computed && !field->set)
            return error(edit.value, "the field " + quote(step) + " is worked out from the others");
        // The last step goes through the struct's own load hook, which may have checks to make.
        if (edit.done() && type.load && !type.dump) {
            const Value wrapped = Value::Members{{field->name, edit.value}};
            Override whole{{}, wrapped, std::move(edit.steps)};
            return override_field(type, object, {}, whole);
        }
        edit.steps.emplace_back(field->name);
        edit.asset = field->asset;
        if (field->is_state()) return override_field(*field->type, field->in(object), field->range, edit);
        reflect::Object computed(*field->type);
        field->get(object, computed.data());
        override_field(*field->type, computed.data(), field->range, edit);
        return field->set(object, computed.data());
    }
    std::vector<std::string_view> known;
    for (const reflect::Part& part : type.members(object)) {
        known.push_back(part.key);
        if (part.key != step) continue;
        edit.steps.emplace_back(step);
        return override_field(*part.type, part.value, {}, edit);
    }
    if (Value* kept = find_kept(edit.steps, step)) return override_kept(*kept, edit);
    error(edit.value, "there is no field " + quote(step) + reflect::suggestion(step, known));
}

// Nothing is known of what was kept, so any key will do.
void Reader::override_kept(Value& kept, Override& edit) {
    Value* at = &kept;
    while (!edit.done()) {
        const std::string_view step = edit.take();
        if (at->is_null()) *at = Value::object();
        if (at->is_object())
            at = at->find(step) ? at->find(step) : &at->append(step, {});
        else if (!at->is_list())
            return error(edit.value, "the path goes on to " + quote(step) + " in " + summary(*at));
        else if (index_of(step) >= at->items().size())
            return error(edit.value, no_item(step, at->items().size()));
        else
            at = &at->items()[index_of(step)];
    }
    *at = edit.value;
}

reflect::Value* Reader::find_kept(const Value::List& path, std::string_view key) {
    const auto kept = scene_.kept.find(current_);
    if (kept == scene_.kept.end()) return nullptr;
    for (reflect::UnknownKey& each : kept->second.in_components)
        if (each.key == key && each.path == path) return &each.value;
    return nullptr;
}

} // namespace orrery::scene
