#include "storage/catalog.hpp"

#include <orrery/ecs/error.hpp>
#include <orrery/ecs/sub_world.hpp>

namespace orrery::detail {

std::string_view Reach::name(Entity entity) const {
    return database->catalog().names.name_of(entity);
}

Entity Reach::parent(Entity entity) const {
    return database->catalog().hierarchy.parent(entity);
}

Children Reach::children(Entity entity) const {
    return database->catalog().hierarchy.children(entity);
}

void Reach::throw_undeclared(const ComponentType& type) const {
    const Component* const known = database->find(type);
    throw Error("its sub-world does not declare " + std::string(known ? known->info.name : type.info.name) +
                ": add it to the SubWorld<...> parameter");
}

} // namespace orrery::detail
