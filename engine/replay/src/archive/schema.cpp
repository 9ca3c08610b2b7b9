#include "archive/schema.hpp"

#include <algorithm>
#include <array>

namespace orrery::replay {
namespace {

using reflect::Kind;

/// A kind's place here is its number in files.
constexpr std::array kinds_in_files = {Kind::Bool,   Kind::Integer, Kind::Float,      Kind::String,   Kind::Enum,
                                       Kind::Struct, Kind::List,    Kind::Array,      Kind::Optional, Kind::Map,
                                       Kind::Entity, Kind::Vector,  Kind::Quaternion, Kind::Any};

constexpr bool has_elements(Kind kind) {
    return is_sequence(kind) || kind == Kind::Map;
}

void write_type(Output& out, const SavedType& type) {
    out.number(std::ranges::find(kinds_in_files, type.kind) - kinds_in_files.begin());
    if (is_number(type.kind)) {
        out.number(type.size);
        out.number(type.is_signed);
    }
    if (is_packed(type.kind)) out.number(type.count);
    if (has_elements(type.kind)) out.number(type.element);
    if (type.kind == Kind::Enum) {
        out.number(type.enumerators.size());
        for (const auto& [name, value] : type.enumerators) {
            out.text(name);
            out.fixed(value);
        }
    }
    if (type.kind != Kind::Struct) return;
    out.number(type.has_parts);
    out.number(type.transparent);
    out.number(type.fields.size());
    for (const auto& [name, number] : type.fields) {
        out.text(name);
        out.number(number);
    }
}

SavedType read_type(Input& in) {
    const auto small = [&in](std::uint64_t low, std::uint64_t high) {
        const std::uint64_t value = in.number();
        if (value < low || value > high) throw_damaged("a type's description is not valid");
        return static_cast<std::uint32_t>(value);
    };
    SavedType type{.kind = kinds_in_files[small(0, kinds_in_files.size() - 1)]};
    if (is_number(type.kind)) {
        type.size = static_cast<std::uint8_t>(small(type.kind == Kind::Float ? 4 : 1, 8));
        type.is_signed = small(0, 1) != 0;
        if (!std::has_single_bit(type.size)) throw_damaged("a number has an odd size");
    }
    if (is_packed(type.kind)) type.count = small(1, UINT32_MAX);
    if (has_elements(type.kind)) type.element = small(0, UINT32_MAX);
    for (std::size_t left = type.kind == Kind::Enum ? in.count() : 0; left != 0; --left)
        type.enumerators.push_back({std::string(in.text()), in.fixed<std::int64_t>()});
    if (type.kind != Kind::Struct) return type;
    type.has_parts = small(0, 1) != 0;
    type.transparent = small(0, 1) != 0;
    for (std::size_t left = in.count(); left != 0; --left)
        type.fields.push_back({std::string(in.text()), small(0, UINT32_MAX)});
    return type;
}

} // namespace

std::uint32_t SchemaWriter::declare(const reflect::Type& type) {
    if (type.stand_in.type) return declare(type.stand_in.type());
    const auto [place, is_new] = numbers_.try_emplace(&type, static_cast<std::uint32_t>(types_.size()));
    if (!is_new) return place->second;

    SavedType& saved = types_.emplace_back(SavedType{.kind = type.kind,
                                                     .size = static_cast<std::uint8_t>(type.size),
                                                     .is_signed = type.is_signed,
                                                     .has_parts = type.parts != nullptr,
                                                     .transparent = type.transparent,
                                                     .count = static_cast<std::uint32_t>(type.count),
                                                     .enumerators = type.enumerators});
    if (has_elements(type.kind)) saved.element = declare(type.element());
    for (const reflect::Field& field : type.fields)
        if (field.is_state()) saved.fields.push_back({field.name, declare(*field.type)});
    return place->second;
}

void SchemaWriter::write_new(Output& out) {
    out.number(types_.size() - written_);
    for (; written_ < types_.size(); ++written_) write_type(out, types_[written_]);
}

void Schema::read_more(Input& in) {
    for (std::size_t left = in.count(); left != 0; --left) types_.push_back(read_type(in));
}

const SavedType& Schema::operator[](std::uint64_t number) const {
    if (number >= types_.size()) throw_damaged("a value has a type that is not described");
    return types_[number];
}

} // namespace orrery::replay
