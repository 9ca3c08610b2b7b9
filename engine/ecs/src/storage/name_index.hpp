#pragma once

#include <orrery/ecs/detail/database.hpp>

#include <set>
#include <string>
#include <utility>

namespace orrery::detail {

/// Finds game entities by their Name.
class NameIndex final : public ComponentObserver {
public:
    explicit NameIndex(Database& database) : database_(&database) {}

    /// Empty if the entity has none.
    std::string_view name_of(Entity entity) const;
    /// The one with the lowest slot, or null.
    Entity find(std::string_view name) const;

    void check_value(Entity entity, const void* value) const override;
    void added(Entity entity, const Component&) override { replaced(entity); }
    void removing(Entity entity, const Component&) override { replacing(entity); }
    void replacing(Entity entity) override;
    void replaced(Entity entity) override;

private:
    /// Ordered by hash, so that the index holds no second copy of the text.
    using Key = std::pair<std::uint64_t, Entity>;

    Key key_of(Entity entity) const { return {hash_text(name_of(entity)), entity}; }

    Database* database_;
    std::set<Key> entries_;
};

} // namespace orrery::detail
