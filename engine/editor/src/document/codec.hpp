// Between components and the JSON that the editor holds, in which references are links.
#pragma once

#include "document/contents.hpp"

#include <orrery/app/catalog.hpp>
#include <orrery/reflect/object.hpp>
#include <orrery/reflect/problem.hpp>

#include <functional>

namespace orrery::editor {

/// Reads the value over what the object has, and gives the problems. `resolve` is given each reference but null.
std::vector<reflect::Problem> decode(reflect::Object& object, const Value& value, const Catalog& catalog,
                                     const std::function<Entity(const Value&)>& resolve = {});
/// The object with every stored field that a file can give.
Value encode(const reflect::Type& type, const void* object, const std::function<Value(Entity)>& refer = {});
/// The type's default, with the value read over it. Links stay as they are.
Value effective(const reflect::Type& type, const Value& value, const Catalog& catalog);
/// The messages of the errors among the problems, each with its field.
std::vector<std::string> errors_in(const std::vector<reflect::Problem>& problems);

/// Gives it to the entity as an initial value, which even a component with an owner may take. It is moved from.
void put_component(World& world, Entity entity, ComponentId id, reflect::Object& object);

} // namespace orrery::editor
