#include "footprint.hpp"

namespace orrery::replay {
namespace {

using reflect::Kind;
using reflect::Type;

std::size_t owned_by(const reflect::Value& value) {
    std::size_t bytes = value.is_string() ? value.string().size() : 0;
    if (value.is_list())
        for (const reflect::Value& item : value.items()) bytes += sizeof item + owned_by(item);
    if (value.is_object())
        for (const reflect::Member& member : value.members()) bytes += sizeof member + owned_by(member.value);
    return bytes;
}

std::size_t owned_by(const Type& type, const void* object) {
    if (type.trivial) return 0;
    std::size_t bytes = 0;
    switch (type.kind) {
    case Kind::String: return static_cast<const std::string*>(object)->size();
    case Kind::Any: return owned_by(*static_cast<const reflect::Value*>(object));
    case Kind::Struct:
        for (const reflect::Field& field : type.fields)
            if (field.is_state()) bytes += owned_by(*field.type, field.in(object));
        if (type.parts)
            for (const reflect::Part& part : type.parts(const_cast<void*>(object)))
                bytes += part.type->size + owned_by(*part.type, part.value);
        return bytes;
    case Kind::List:
    case Kind::Array:
    case Kind::Optional: {
        const Type& element = type.element();
        const std::size_t length = type.length(object);
        for (std::size_t i = 0; !element.trivial && i < length; ++i) bytes += owned_by(element, type.at(object, i));
        return bytes + (type.kind == Kind::List ? length * element.size : 0);
    }
    case Kind::Map:
        for (const auto& [key, entry] : type.entries(object))
            bytes += sizeof(std::string) + key.size() + type.element().size + owned_by(type.element(), entry);
        return bytes;
    default: return 0;
    }
}

template <class T>
std::size_t bytes_of(const std::vector<T>& list) {
    return list.capacity() * sizeof(T);
}

std::size_t bytes_of(const detail::Copies& copies) {
    std::size_t bytes = copies.size() * copies.stride();
    if (const Type* const type = reflected_type(copies.copier()))
        for (std::size_t i = 0; i < copies.size(); ++i) bytes += owned_by(*type, copies.at(i));
    return bytes;
}

std::size_t bytes_of(const std::vector<detail::ValuesImage>& all) {
    std::size_t bytes = 0;
    for (const detail::ValuesImage& one : all) bytes += bytes_of(one.entities) + bytes_of(one.values);
    return bytes;
}

} // namespace

std::size_t footprint(const Type& type, const void* object) {
    return type.size + owned_by(type, object);
}

std::size_t footprint(const State& state) {
    const detail::WorldImage& world = state.world;
    std::size_t bytes = sizeof state + bytes_of(world.ids.records) + bytes_of(world.links) + bytes_of(world.sparse) +
                        bytes_of(world.tables) + bytes_of(world.logs) + bytes_of(world.pipeline.systems);
    for (const detail::TableImage& table : world.tables) {
        bytes += bytes_of(table.entities) + bytes_of(table.columns);
        for (const detail::Copies& column : table.columns) bytes += bytes_of(column);
    }
    for (const detail::LogImage& log : world.logs)
        bytes += bytes_of(log.marked) + bytes_of(log.members) + bytes_of(log.departed) + bytes_of(log.last_values);
    for (const detail::ChannelImage& channel : world.channels) bytes += bytes_of(channel.events);
    for (const std::vector<Keyed>* objects : {&state.resources, &state.saved})
        for (const auto& [key, value] : *objects) bytes += footprint(value.type(), value.data());
    return bytes;
}

} // namespace orrery::replay
