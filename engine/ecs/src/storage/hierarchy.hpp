#pragma once

#include <orrery/ecs/detail/database.hpp>
#include <orrery/ecs/detail/hierarchy_links.hpp>
#include <orrery/ecs/parent.hpp>

#include <vector>

namespace orrery::detail {

/// Keeps, beside the Parent components, the links that lead from a parent to its children.
class Hierarchy final : public ComponentObserver {
public:
    using Links = HierarchyLinks;

    explicit Hierarchy(Database& database) : database_(&database) {}

    /// Whether any entity ever had a parent.
    bool used() const { return !links_.empty(); }
    /// By slot, as far as any that ever had a parent or a child.
    std::span<const Links> links() const { return links_; }
    void restore(const std::vector<Links>& links) { links_ = links; }

    // Each gives null if there is no such relative, or the entity is dead.
    Entity parent(Entity entity) const { return relative(entity, &Links::parent); }
    Entity first_child(Entity entity) const { return relative(entity, &Links::first); }
    Entity next_sibling(Entity entity) const { return relative(entity, &Links::next); }
    Children children(Entity entity) const { return {*this, first_child(entity)}; }

    void check_value(Entity entity, const void* value) const override;
    void added(Entity entity, const Component&) override { link(entity); }
    void removing(Entity entity, const Component&) override { unlink(entity); }
    void replaced(Entity entity) override;

private:
    Links links_of(std::uint32_t slot) const { return slot < links_.size() ? links_[slot] : Links{}; }
    Entity relative(Entity entity, std::uint32_t Links::* link) const {
        const std::uint32_t slot = links_of(entity.index()).*link;
        return slot != 0 && database_->record(entity) ? database_->entity_at(slot) : Entity{};
    }
    bool contains(std::uint32_t root, std::uint32_t slot) const;
    void link(Entity entity);
    void unlink(Entity entity);

    Database* database_;
    std::vector<Links> links_;
};

} // namespace orrery::detail
