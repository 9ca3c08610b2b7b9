#include "archive/value_reader.hpp"

#include "archive/untyped_reader.hpp"
#include "archive/value_writer.hpp"

#include <orrery/app/catalog.hpp>
#include <orrery/reflect/decoder.hpp>
#include <orrery/reflect/object.hpp>
#include <orrery/reflect/text.hpp>

#include <algorithm>

namespace orrery::replay {
namespace {

using reflect::Kind;
using reflect::Type;
using reflect::Value;

const char* noun_for(Kind kind) {
    switch (kind) {
    case Kind::Bool: return "true or false";
    case Kind::Integer:
    case Kind::Float: return "a number";
    case Kind::String: return "a text";
    case Kind::Enum: return "an enum";
    case Kind::Struct: return "a struct";
    case Kind::Map: return "a map";
    case Kind::Entity: return "an entity";
    case Kind::Quaternion: return "a rotation";
    case Kind::Any: return "any value";
    default: return "a list";
    }
}

/// Kept keys are state too, though no scene can name their field.
const reflect::Field* stored_field(const Type& type, std::string_view name) {
    for (const reflect::Field& field : type.fields)
        if (field.is_state() && field.name == name) return &field;
    return type.find(name);
}

} // namespace

bool goes_by(std::string_view key, const Type& type, std::string_view saved) {
    return key == saved || std::ranges::contains(type.former_keys, saved);
}

std::string ValueReader::place() const {
    std::string text;
    for (const std::string_view step : path_) text.append(text.empty() ? "" : ".").append(step);
    return text;
}

void ValueReader::refuse(std::string_view reason) const {
    throw Unfit(place() + ": " + std::string(reason));
}

bool ValueReader::same_bytes(const SavedType& saved, const Type& type) const {
    if (saved.kind != type.kind || !is_raw(type)) return false;
    if (is_packed(type.kind)) return saved.count == type.count && same_bytes(schema_[saved.element], type.element());
    return type.kind == Kind::Entity || (saved.size == type.size && saved.is_signed == type.is_signed);
}

ValueReader::Plan& ValueReader::plan_for(const SavedType& saved, const Type& type) {
    const auto [place, is_new] = plans_.try_emplace({&saved, &type}, Plan{&saved, &type, false});
    if (!is_new) return place->second;
    Plan& plan = place->second;
    plan.raw = same_bytes(saved, type);
    for (const SavedType::Field& field : saved.fields)
        plan.steps.push_back({stored_field(type, field.name), type.find_migration(field.name)});
    return plan;
}

void ValueReader::read(Input& in, std::uint64_t saved_type, std::string_view key, const Type& type, void* object) {
    path_.assign(1, key);
    depth_ = 0;
    read(in, plan_for(schema_[saved_type], type), object);
}

void ValueReader::read(Input& in, Plan& plan, void* object) {
    const Type& type = *plan.type;
    if (plan.raw) {
        std::memcpy(object, in.raw(type.size).data(), type.size);
        return;
    }
    const auto call_hook = [this](const auto& hook) {
        try {
            hook();
        } catch (const std::bad_alloc&) {
            throw;
        } catch (const std::exception& error) {
            refuse(error.what());
        }
    };
    check_read_depth(depth_++);
    if (type.stand_in.type) {
        reflect::Object stand_in(type.stand_in.type());
        if (!plan.inner) plan.inner = &plan_for(*plan.saved, stand_in.type());
        read(in, *plan.inner, stand_in.data());
        call_hook([&] { type.stand_in.set(object, stand_in.data()); });
    } else {
        read_by_kind(in, plan, object);
    }
    if (type.restored) call_hook([&] { type.restored(object); });
    --depth_;
}

void ValueReader::read_named(Input& in, std::string_view name, Plan& plan, void* object) {
    path_.push_back(name);
    read(in, plan, object);
    path_.pop_back();
}

void ValueReader::read_by_kind(Input& in, Plan& plan, void* object) {
    const SavedType& saved = *plan.saved;
    const Type& type = *plan.type;
    const auto both = [&](Kind kind) { return saved.kind == kind && type.kind == kind; };
    if (both(Kind::Struct)) return read_fields(in, plan, object);
    if (is_number(saved.kind) && is_number(type.kind)) return read_number(in, plan, object);

    if (type.kind == Kind::Any) {
        *static_cast<Value*>(object) = read_untyped(schema_, saved, in, depth_ - 1);
    } else if (both(Kind::Bool)) {
        *static_cast<bool*>(object) = in.fixed<std::uint8_t>() != 0;
    } else if (both(Kind::String)) {
        *static_cast<std::string*>(object) = in.text();
    } else if (both(Kind::Map)) {
        if (!plan.inner) plan.inner = &plan_for(schema_[saved.element], type.element());
        type.container.reset(object, 0);
        for (std::size_t left = in.count(); left != 0; --left) {
            const std::string key(in.text());
            in.spend(type.element().size);
            read(in, *plan.inner, type.container.insert(object, key));
        }
    } else if (type.kind == Kind::Optional && saved.kind != Kind::Optional) {
        type.container.reset(object, 1);
        read(in, plan_for(saved, type.element()), type.at(object, 0));
    } else if (saved.kind == Kind::Optional && type.kind != Kind::Optional) {
        for (std::size_t left = in.count(); left != 0; --left) read(in, plan_for(schema_[saved.element], type), object);
    } else if (is_sequence(saved.kind) && is_sequence(type.kind) &&
               (saved.kind == Kind::Quaternion) == (type.kind == Kind::Quaternion)) {
        read_sequence(in, plan, object);
    } else {
        refuse(std::string("it was ") + noun_for(saved.kind) + " and is now " + noun_for(type.kind) +
               "; give the field a new name, and declare a migration from the old one");
    }
}

void ValueReader::read_number(Input& in, const Plan& plan, void* object) const {
    const SavedType& saved = *plan.saved;
    const Type& type = *plan.type;
    Value value;
    if (saved.kind == Kind::Float) {
        value = saved.size == sizeof(float) ? double{in.fixed<float>()} : in.fixed<double>();
    } else {
        const std::int64_t number = read_integer(saved, in);
        const auto was = std::ranges::find(saved.enumerators, number, &reflect::Enumerator::value);
        if (type.kind == Kind::Enum && was != saved.enumerators.end()) {
            const auto is = std::ranges::find(type.enumerators, was->name, &reflect::Enumerator::name);
            if (is == type.enumerators.end()) refuse("the enum no longer has the value " + reflect::quote(was->name));
            return type.write_integer(object, is->value);
        }
        if (type.kind == Kind::Enum && type.size >= saved.size) return type.write_integer(object, number);
        value = saved.is_signed ? Value(number) : Value(static_cast<std::uint64_t>(number));
    }
    // Its type has changed, so it is taken as a scene's number would be.
    reflect::Decoder decoder;
    decoder.read(type, object, value);
    if (decoder.failed()) refuse(decoder.problems.front().message);
}

void ValueReader::read_sequence(Input& in, Plan& plan, void* object) {
    const Type& type = *plan.type;
    const std::size_t length = is_packed(plan.saved->kind) ? plan.saved->count : in.count();
    const std::size_t room = is_packed(type.kind) ? type.count : type.kind == Kind::Optional ? 1 : in.rest().size();
    if (length > room)
        refuse("it had " + std::to_string(length) + " items, and now has room for " + std::to_string(room));
    if (!plan.inner) plan.inner = &plan_for(schema_[plan.saved->element], type.element());

    const std::string_view raw = plan.inner->raw ? in.raw(length * type.element().size) : std::string_view();
    if (!is_packed(type.kind)) {
        in.spend(length * type.element().size);
        type.container.reset(object, length);
    }
    if (!raw.empty())
        std::memcpy(type.at(object, 0), raw.data(), raw.size());
    else
        for (std::size_t i = 0; i < length; ++i) read(in, *plan.inner, type.at(object, i));
}

void ValueReader::read_fields(Input& in, Plan& plan, void* object) {
    const SavedType& saved = *plan.saved;
    const Type& type = *plan.type;
    if (type.parts && !type.is_choice) {
        reflect::Object empty(type);
        type.destroy(object);
        type.move(object, empty.data());
    }

    std::map<const reflect::Migration*, reflect::Object> retired; // in the order of their declaration
    for (std::size_t i = 0; i < plan.steps.size(); ++i) {
        Step& step = plan.steps[i];
        const auto& [name, number] = saved.fields[i];
        const Type* const target = step.field ? step.field->type : step.migration ? step.migration->type : nullptr;
        if (!target || (step.field && !step.field->is_state() && !step.field->set)) {
            drop(in, name, schema_[number]);
            continue;
        }
        if (!step.plan) step.plan = &plan_for(schema_[number], *target);
        if (step.migration) {
            read_named(in, name, *step.plan, retired.try_emplace(step.migration, *target).first->second.data());
        } else if (step.field->is_state()) {
            read_named(in, name, *step.plan, step.field->in(object));
        } else {
            reflect::Object given(*target);
            read_named(in, name, *step.plan, given.data());
            step.field->set(object, given.data());
        }
    }
    if (saved.has_parts)
        read_parts(in, type, object);
    else if (saved.fields.empty())
        in.raw(1);
    for (const auto& [migration, old] : retired) migration->apply(object, old.data());
}

void ValueReader::read_parts(Input& in, const Type& type, void* object) {
    for (std::size_t left = in.count(); left != 0; --left) {
        std::string_view key = in.text();
        const SavedType& saved = schema_[in.number()];
        const Type* held = nullptr;
        if (type.is_choice) {
            const auto is_it = [key](const reflect::Field& field) { return goes_by(field.name, *field.type, key); };
            const auto choice = std::ranges::find_if(type.fields, is_it);
            if (choice == type.fields.end()) refuse("it can no longer be a " + reflect::quote(key));
            key = choice->name;
            held = choice->type;
        } else if (const ComponentEntry* entry =
                       catalog_ && type.parts ? find_saved(catalog_->components(), key) : nullptr;
                   entry && entry->type->lifecycle.copy) {
            key = entry->key;
            held = entry->type;
        }
        if (held)
            read_named(in, key, plan_for(saved, *held), type.add_part(object, key, *held));
        else
            drop(in, key, saved);
    }
}

void ValueReader::drop(Input& in, std::string_view name, const SavedType& saved) {
    read_untyped(schema_, saved, in, depth_);
    in.spend(name.size());
    dropped.insert(place() + '.' + std::string(name));
}

} // namespace orrery::replay
