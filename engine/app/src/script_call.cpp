#include <orrery/app/detail/script_binding.hpp>
#include <orrery/reflect/decoder.hpp>
#include <orrery/reflect/encoder.hpp>
#include <orrery/reflect/text.hpp>

#include <algorithm>
#include <format>

namespace orrery {
namespace {

using reflect::Kind;
using reflect::Value;

class ScriptEncoder final : public reflect::Encoder {
    Value write_entity(const void* entity) override {
        return ScriptValue(*static_cast<const Entity*>(entity)).to_value();
    }
};

class ScriptDecoder final : public reflect::Decoder {
public:
    explicit ScriptDecoder(const ScriptCall& call) : call_(call) {}

private:
    void read_entity(void* entity, const Value& value) override { call_.read_entity(*this, entity, value); }

    const ScriptCall& call_;
};

/// Gives each empty object its place in `empties`, from 1, as its origin. Refuses numbers that are not finite.
void survey(Value& value, std::vector<Value*>& empties, std::string_view what) {
    value.set_origin(0);
    if (value.is_number() && !std::isfinite(value.number()))
        throw Error(std::format("{}: expected a finite number, found {}", what, summary(value)));
    if (value.is_list())
        for (Value& item : value.items()) survey(item, empties, what);
    if (!value.is_object()) return;
    for (reflect::Member& member : value.members()) survey(member.value, empties, what);
    if (!value.members().empty()) return;
    empties.push_back(&value);
    value.set_origin(static_cast<std::uint32_t>(empties.size()));
}

[[noreturn]] void refuse(std::string_view what, const reflect::Problem& problem) {
    std::string_view message = problem.message;
    // A file keeps what it does not know. A script is told.
    if (constexpr std::string_view kept = "; it is kept"; message.ends_with(kept)) message.remove_suffix(kept.size());
    const bool joined = problem.path.empty() || problem.path.starts_with('[');
    throw Error(std::format("{}{}{}: {}", what, joined ? "" : ".", problem.path, message));
}

std::string why_not_alive(const ScriptCall& call, Entity entity) {
    return std::format("the entity {} {}", entity.bits(),
                       call.is_pending(entity) ? "is not spawned until the sync point, so it cannot be read yet"
                                               : "has been despawned, or never was");
}

std::optional<Entity> entity_of(const Value& value) {
    const std::optional<std::int64_t> bits = value.to_signed();
    const Entity entity = Entity::from_bits(static_cast<std::uint64_t>(bits.value_or(0)));
    return bits && !entity.in_pipeline() ? std::optional(entity) : std::nullopt;
}

} // namespace

ScriptValue ScriptCall::hold(Value value) {
    Value& place = held_[held_count_++ % held_.size()];
    place = std::move(value);
    return ScriptValue::view(place);
}

ScriptValue ScriptCall::show(const reflect::Type& type, const void* object) {
    // A dump has the shortest decimal for a float. A script gets the exact value, whichever command gives it.
    if (type.kind == Kind::Float && !type.dump)
        return ScriptValue(type.size == sizeof(float) ? double{*static_cast<const float*>(object)}
                                                      : *static_cast<const double*>(object));
    return hold(ScriptEncoder().write(type, object));
}

void ScriptCall::read(std::string_view what, const reflect::Type& type, void* object, ScriptValue value,
                      reflect::Range range) const {
    ScriptDecoder decoder(*this);
    read(decoder, what, type, object, value, range);
}

void ScriptCall::read(reflect::Decoder& decoder, std::string_view what, const reflect::Type& type, void* object,
                      ScriptValue value, reflect::Range range) {
    // A file's null keeps the value. In a script it is far more often a misspelt variable.
    if (value.is_nil()) {
        if (type.kind == Kind::Entity)
            *static_cast<Entity*>(object) = {};
        else if (type.kind == Kind::Any)
            *static_cast<Value*>(object) = {};
        else if (type.kind != Kind::Optional)
            throw Error(std::format("{}: expected a value, found nothing", what));
    }
    Value given = value.to_value();
    std::vector<Value*> empties;
    survey(given, empties, what);
    // Lua's {} is also the empty list, so one that is refused as an object is tried as that.
    do {
        for (const reflect::Problem& problem : std::exchange(decoder.problems, {})) {
            const bool is_empty = problem.severity == reflect::Severity::Error && problem.origin != 0;
            if (!is_empty) refuse(what, problem);
            *empties[problem.origin - 1] = Value::list();
            empties[problem.origin - 1]->set_origin(0);
        }
        decoder.read(type, object, given, range);
    } while (!decoder.problems.empty());
}

void ScriptCall::read_entity(reflect::Decoder& decoder, void* entity, const Value& value) const {
    Entity& place = *static_cast<Entity*>(entity);
    if (value.is_string()) {
        place = world().find(value.string());
        if (!place) decoder.error(value, "there is no entity " + reflect::quote(value.string()));
        return;
    }
    const std::optional<Entity> given = entity_of(value);
    if (!given) return decoder.expected("an entity", value);
    if (*given && !world().alive(*given) && !is_pending(*given))
        return decoder.error(value, why_not_alive(*this, *given));
    place = *given;
}

bool ScriptCall::is_pending(Entity entity) const {
    return std::ranges::binary_search(pending_, entity);
}

void ScriptCall::add_pending(Entity entity) {
    pending_.insert(std::ranges::upper_bound(pending_, entity), entity);
}

Entity detail::script_entity(const ScriptCall& call, const ScriptParameter& parameter, ScriptValue value,
                             bool must_live) {
    if (value.is_nil() && !must_live) return {};
    const std::optional<Entity> entity = value.is_number() ? entity_of(value.to_value()) : std::nullopt;
    if (!entity) refuse_argument(parameter, "an entity", value);
    if (must_live && !call.world().alive(*entity)) throw Error(parameter.name + ": " + why_not_alive(call, *entity));
    return *entity;
}

void detail::refuse_argument(const ScriptParameter& parameter, std::string_view expected, ScriptValue value) {
    throw Error(std::format("{}: expected {}, found {}", parameter.name, expected,
                            value.is_nil() ? "nothing" : summary(value.to_value())));
}

} // namespace orrery
