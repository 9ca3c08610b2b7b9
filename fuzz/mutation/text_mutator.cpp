#include "mutation/text_mutator.hpp"

#include "harness/bundle.hpp"
#include "mutation/extremes.hpp"
#include "mutation/xml_tree.hpp"

#include <orrery/reflect/encoder.hpp>
#include <orrery/reflect/object.hpp>
#include <orrery/scene/json.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::fuzz {
namespace {

using reflect::Value;

/// Null if it is damaged.
Value tree_of(const std::string& text) {
    if (text.starts_with('<')) return from_xml(text);
    Diagnostics ignored;
    const auto document = JsonDocument::parse(text, "");
    return document ? document->read(ignored) : Value();
}

/// A graph's node is known by its type, and any other object by its key.
std::string owner_of(const std::string& key, const Value& object) {
    return object["type"].is_string() && key == "node" ? object["type"].string() : key;
}

std::string key_within(const std::string& outer, const std::string& key) {
    return outer == "nodes" ? "node" : key;
}

void add_once(auto& items, const auto& item) {
    if (!std::ranges::contains(items, item)) items.push_back(item);
}

Value extreme_number(const Value& old, Dice& dice) {
    if (dice.one_in(8)) return old.is_number() ? -old.number() : 0.25;
    return dice.one_in(old.is_integer() ? 2 : 5) ? Value(extreme_integer(dice)) : Value(extreme_real(dice));
}

Value of_any_kind(const Value& old, Dice& dice) {
    switch (dice.below(8)) {
    case 0: return {};
    case 1: return dice.one_in(2);
    case 2: return extreme_number(old, dice);
    case 3: return awkward_text(dice);
    case 4: return Value::list();
    case 5: return Value::object();
    case 6: return Value::Members{{"index", extreme_integer(dice)}};
    default: break;
    }
    Value nested = old;
    for (std::size_t depth = dice.one_in(4) ? max_json_depth - dice.below(12) : 1; depth != 0; --depth)
        nested = Value::List(1, nested);
    return nested;
}

/// The most extreme that a field of numbers accepts. None for any other field.
Value::List ends_of(const reflect::Type& type, reflect::Range range) {
    using enum reflect::Kind;
    Value::List ends;
    if (type.kind == Optional) return ends_of(type.element(), range);
    if (type.kind == Vector || type.kind == Array || type.kind == Quaternion)
        for (const Value& end : ends_of(type.element(), range)) ends.emplace_back(Value::List(type.count, end));
    if (type.kind == Float)
        for (const double end : {-3e38, -1.0, 0.0, 1e-44, 1e-20, 1e-5, 1e6, 1e12, 1e20, 3e38})
            add_once(ends, Value(std::clamp(end, range.min, range.max)));
    if (type.kind == Integer) {
        const double beyond = std::ldexp(1, std::min(8 * static_cast<int>(type.size) - (type.is_signed ? 1 : 0), 53));
        for (const double end : {type.is_signed ? -beyond : 0, 0.0, 1.0, beyond - 1})
            add_once(ends, Value(static_cast<std::int64_t>(std::clamp(end, range.min, range.max))));
    }
    return ends;
}

std::string as_utf16(std::string_view text) {
    std::string wide = "\xFF\xFE";
    for (const char each : text) wide.append({each, '\0'});
    return wide;
}

} // namespace

TextMutator::TextMutator(std::span<const std::string> seeds) {
    for (const std::string& seed : seeds)
        for (std::size_t number = 0; const std::string& file : split_bundle(seed))
            learn("file " + std::to_string(number++), tree_of(file));
}

void TextMutator::learn(const std::string& key, const Value& value) {
    if (value.is_null()) return;
    add_once(values_by_key_[key], value);
    if (value.is_string()) add_once(words_, value.string());
    if (value.is_list())
        for (const Value& item : value.items()) learn(key + "[]", item);
    if (!value.is_object()) return;
    for (const reflect::Member& member : value.members()) {
        add_once(members_by_owner_[owner_of(key, value)], member);
        add_once(words_, member.key);
        learn(key_within(key, member.key), member.value);
    }
}

Value TextMutator::learn(const std::string& key, const reflect::Type& type, int depth) {
    using enum reflect::Kind;
    if (type.kind == Optional) return learn(key, type.element(), depth);
    Value example = reflect::Encoder(reflect::Purpose::Save).write(type, reflect::Object(type).data());
    if (depth > 6) return example;
    if (type.kind == List) example = Value::List(1, learn(key + "[]", type.element(), depth + 1));
    if (type.kind == Map) example = Value::Members{{"a", learn("a", type.element(), depth + 1)}};
    for (const reflect::Enumerator& each : type.enumerators) learn(key, Value(each.name));
    for (const reflect::Field& field : type.fields) {
        if (!field.is_named()) continue;
        const Value inner = learn(type.transparent ? key : field.name, *field.type, depth + 1);
        if (type.transparent) continue;
        learn(key, Value::Members{{field.name, inner}});
        for (const Value& end : ends_of(*field.type, field.range)) members_by_owner_[key].push_back({field.name, end});
        for (const reflect::Enumerator& each : field.type->enumerators)
            members_by_owner_[key].push_back({field.name, each.name});
    }
    learn(key, example);
    return example;
}

std::string TextMutator::operator()(std::string_view bundle, Dice& dice) const {
    std::vector<std::string> files = split_bundle(bundle);
    std::string& other = dice.pick(files);
    std::string& file = other.empty() || dice.one_in(3) ? files.front() : other;

    const std::size_t way = dice.below(100);
    Value tree = way < 10 ? Value() : tree_of(file);
    if (tree.is_null()) {
        if (way == 0)
            file = as_utf16(file);
        else if (way == 1)
            file.resize(dice.below(file.size() + 1));
        else
            mutate_bytes(file, dice);
        return join_bundle(files);
    }

    std::vector<Place> places;
    list_places("file " + std::to_string(&file - files.data()), tree, places);
    std::vector<std::string> names{"a"}; // what a reference might name
    for (const Place& place : places) {
        if (place.value->is_string()) names.push_back(place.value->string());
        if (place.value->is_object())
            for (const reflect::Member& member : place.value->members()) names.push_back(member.key);
    }
    if (dice.one_in(3) && tree.is_object()) std::erase_if(places, [](const Place& p) { return !p.value->is_object(); });
    mutate(dice.pick(places), names, dice);
    file = file.starts_with('<') ? to_xml(tree) : to_json(tree, 3);
    return join_bundle(files);
}

void TextMutator::list_places(const std::string& key, Value& value, std::vector<Place>& places) {
    places.push_back({key, &value});
    if (value.is_list())
        for (Value& item : value.items()) list_places(key + "[]", item, places);
    if (value.is_object())
        for (reflect::Member& member : value.members()) list_places(key_within(key, member.key), member.value, places);
}

void TextMutator::mutate(const Place& place, std::span<const std::string> names, Dice& dice) const {
    Value& value = *place.value;
    if (specialist && specialist(value, dice)) return;
    const auto known = values_by_key_.find(place.key), items = values_by_key_.find(place.key + "[]");
    if (dice.one_in(16)) {
        value = of_any_kind(value, dice);
    } else if (known != values_by_key_.end() && dice.one_in(value.is_string() || value.is_null() ? 2 : 12)) {
        value = dice.pick(known->second);
    } else if (value.is_object()) {
        mutate_object(place, names, dice);
    } else if (value.is_list()) {
        if (!value.items().empty() && value.items().front().is_number() && !dice.one_in(4))
            std::ranges::fill(value.items(), extreme_number(value.items().front(), dice));
        else if (items != values_by_key_.end() && dice.one_in(2))
            value.items().push_back(dice.pick(items->second));
        else
            mutate_list(value.items(), dice);
    } else if (value.is_string()) {
        std::string text = value.string();
        switch (dice.below(6)) {
        case 0: text = awkward_text(dice); break;
        case 1: text = dice.pick(words_); break;
        case 2: text += '.' + dice.pick(names); break;
        case 3: mutate_bytes(text, dice); break;
        default: text = dice.pick(names);
        }
        value = std::move(text);
    } else {
        value = value.is_bool() ? Value(!value.boolean()) : extreme_number(value, dice);
    }
}

void TextMutator::mutate_object(const Place& place, std::span<const std::string> names, Dice& dice) const {
    Value& object = *place.value;
    const auto known = members_by_owner_.find(owner_of(place.key, object));
    if (known != members_by_owner_.end() && dice.one_in(2)) {
        for (std::size_t left = 1 + dice.below(6); left != 0; --left) {
            const auto& [key, value] = dice.pick(known->second);
            object.set(key, value);
        }
    } else if (known != members_by_owner_.end() && !dice.one_in(3)) {
        const auto& [key, value] = dice.pick(known->second);
        Value* const present = object.find(key);
        Value& added = present ? (*present = value) : object.members().emplace_back(key, value).value;
        if (dice.one_in(3)) return;
        std::vector<Place> within;
        list_places(key_within(place.key, key), added, within);
        mutate(dice.pick(within), names, dice);
    } else if (!object.members().empty() && dice.one_in(3)) {
        std::string& key = dice.pick(object.members()).key;
        key = dice.one_in(4) ? awkward_text(dice) : dice.one_in(3) ? key + '.' + dice.pick(names) : dice.pick(names);
    } else {
        mutate_list(object.members(), dice);
    }
}

} // namespace orrery::fuzz
