#include "storage/name_index.hpp"

#include "storage/catalog.hpp"

#include <orrery/ecs/error.hpp>
#include <orrery/ecs/name.hpp>

namespace orrery::detail {

std::string_view NameIndex::name_of(Entity entity) const {
    const Name* const name = database_->value<const Name>(entity, database_->catalog().name);
    return name ? std::string_view(name->text) : std::string_view();
}

Entity NameIndex::find(std::string_view name) const {
    const std::uint64_t hash = hash_text(name);
    for (auto at = entries_.lower_bound({hash, {}}); at != entries_.end() && at->first == hash; ++at)
        if (name_of(at->second) == name) return at->second;
    return {};
}

void NameIndex::check_value(Entity entity, const void* /*value*/) const {
    if (entity.in_pipeline() && database_->record(entity))
        throw Error("cannot rename " + database_->describe(entity) + ": a system or a phase keeps its name");
}

void NameIndex::replacing(Entity entity) {
    entries_.erase(key_of(entity));
}

void NameIndex::replaced(Entity entity) {
    if (!entity.in_pipeline()) entries_.insert(key_of(entity));
}

} // namespace orrery::detail
