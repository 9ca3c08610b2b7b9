#include "document/codec.hpp"

#include "document/references.hpp"

#include <orrery/ecs/world.hpp>
#include <orrery/reflect/encoder.hpp>
#include <orrery/scene/scene_decoder.hpp>

namespace orrery::editor {
namespace {

class LinkDecoder : public SceneDecoder {
public:
    LinkDecoder(const Catalog& catalog, const std::function<Entity(const Value&)>& resolve)
        : SceneDecoder(catalog), resolve_(resolve) {}

private:
    void read_entity(void* entity, const Value& value) override {
        *static_cast<Entity*>(entity) = resolve_ ? resolve_(value) : Entity();
    }

    const std::function<Entity(const Value&)>& resolve_;
};

class LinkEncoder : public reflect::Encoder {
public:
    explicit LinkEncoder(const std::function<Value(Entity)>& refer) : Encoder(reflect::Purpose::Save), refer_(refer) {}

private:
    Value write_entity(const void* field) override {
        const Entity entity = *static_cast<const Entity*>(field);
        return entity && refer_ ? refer_(entity) : Value();
    }

    const std::function<Value(Entity)>& refer_;
};

} // namespace

std::vector<reflect::Problem> decode(reflect::Object& object, const Value& value, const Catalog& catalog,
                                     const std::function<Entity(const Value&)>& resolve) {
    LinkDecoder decoder(catalog, resolve);
    decoder.read(object.type(), object.data(), value);
    return std::move(decoder.problems);
}

Value encode(const reflect::Type& type, const void* object, const std::function<Value(Entity)>& refer) {
    LinkEncoder encoder(refer);
    Value value = encoder.write(type, object);
    if (type.transparent || type.is_choice || !value.is_object()) return value;
    // Saving leaves out some defaults, which can still be edited.
    for (const reflect::Field& field : type.fields)
        if (field.is_shown() && field.is_state() && !value.find(field.name))
            value.append(field.name, encoder.write(*field.type, field.in(object)));
    return value;
}

Value effective(const reflect::Type& type, const Value& value, const Catalog& catalog) {
    // Each reference goes through the object as its place in this list, from 1.
    std::vector<Value> references;
    reflect::Object object(type);
    decode(object, value, catalog, [&](const Value& written) {
        references.push_back(written);
        return Entity(static_cast<std::uint32_t>(references.size()), 0);
    });
    return encode(type, object.data(), [&](Entity entity) {
        return entity.index() <= references.size() ? references[entity.index() - 1] : Value();
    });
}

std::vector<std::string> errors_in(const std::vector<reflect::Problem>& problems) {
    std::vector<std::string> errors;
    for (const reflect::Problem& problem : problems)
        if (problem.severity == reflect::Severity::Error)
            errors.push_back(problem.path.empty() ? problem.message : problem.path + ": " + problem.message);
    return errors;
}

void put_component(World& world, Entity entity, ComponentId id, reflect::Object& object) {
    if (!world.component_info(id).owner.empty()) world.remove_by_id(entity, id);
    world.set_by_id(entity, {id, object.data()});
}

} // namespace orrery::editor
