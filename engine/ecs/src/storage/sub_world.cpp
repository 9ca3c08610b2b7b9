#include "storage/catalog.hpp"

#include <orrery/ecs/error.hpp>
#include <orrery/ecs/sub_world.hpp>

namespace orrery::detail {

std::string_view Reach::name(Entity entity) const {
    return database->name_of(entity);
}

Entity Reach::parent(Entity entity) const {
    return database->catalog().hierarchy.parent(entity);
}

Children Reach::children(Entity entity) const {
    return database->catalog().hierarchy.children(entity);
}

void Reach::throw_undeclared(const ComponentType& type) const {
    throw Error("its sub-world does not declare " + database->name_of(type) +
                ": add it to the SubWorld<...> parameter");
}

} // namespace orrery::detail
