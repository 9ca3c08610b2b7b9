#include "storage/hierarchy.hpp"

#include "storage/catalog.hpp"

#include <orrery/ecs/error.hpp>

#include <algorithm>

namespace orrery::detail {

Entity next_sibling(const Hierarchy& hierarchy, Entity entity) {
    return hierarchy.next_sibling(entity);
}

// Walks up from `slot`, and in step with that through the subtree of `root`. A path within a subtree is shorter than
// the subtree is large, so whichever walk ends first settles it, and a deep tree is quick to build in any order.
bool Hierarchy::contains(std::uint32_t root, std::uint32_t slot) const {
    for (std::uint32_t visited = root; slot != 0; slot = links_of(slot).parent) {
        if (slot == root) return true;
        if (const std::uint32_t first = links_of(visited).first) {
            visited = first;
            continue;
        }
        while (visited != root && links_[visited].next == 0) visited = links_[visited].parent;
        if (visited == root) return false;
        visited = links_[visited].next;
    }
    return false;
}

void Hierarchy::check_value(Entity entity, const void* value) const {
    const Entity parent = static_cast<const Parent*>(value)->entity;
    const auto refuse = [&](const char* reason) {
        const std::string child = database_->record(entity) ? database_->describe(entity) : "a new entity";
        throw Error("cannot make " + database_->describe(parent) + " the parent of " + child + ": " + reason);
    };
    if (!database_->record(parent)) refuse("the parent is not alive");
    if (parent.in_pipeline() || entity.in_pipeline()) refuse("systems and phases are not in the hierarchy");
    if (entity && contains(entity.index(), parent.index())) refuse("it would be its own ancestor");
}

void Hierarchy::replaced(Entity entity) {
    if (database_->value<const Parent>(entity, database_->catalog().parent)->entity == parent(entity)) return;
    unlink(entity);
    link(entity);
}

void Hierarchy::link(Entity entity) {
    const std::uint32_t slot = entity.index();
    const std::uint32_t parent = database_->value<const Parent>(entity, database_->catalog().parent)->entity.index();
    if (std::max(slot, parent) >= links_.size()) links_.resize(std::max(slot, parent) + 1);
    link_child(links_.data(), slot, parent);
}

void Hierarchy::unlink(Entity entity) {
    Links& own = links_[entity.index()];
    (own.previous ? links_[own.previous].next : links_[own.parent].first) = own.next;
    (own.next ? links_[own.next].previous : links_[own.parent].last) = own.previous;
    own.parent = own.previous = own.next = 0;
}

} // namespace orrery::detail
