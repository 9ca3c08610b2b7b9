#include "tracking/value_index.hpp"

#include "storage/dynamic_terms.hpp"
#include "tracking/write_logs.hpp"

#include <orrery/ecs/lookup.hpp>
#include <orrery/ecs/store.hpp>

#include <algorithm>
#include <array>

namespace orrery::detail {
namespace {

/// More references than anyone holds at once, and few enough to look at again in every look-up.
constexpr std::size_t most_remembered = 16;

} // namespace

ValueIndex& ValueIndex::of(Database& database, const IndexType& type) {
    database.require_unlocked("look up by value");
    std::vector<std::unique_ptr<ValueIndex>>& all = WriteLogs::of(database).indexes;
    for (const auto& index : all)
        if (index->type_ == &type) return *index;
    return *all.emplace_back(std::make_unique<ValueIndex>(database, type));
}

ValueIndex::ValueIndex(Database& database, const IndexType& type)
    : OwnQuery{{list_terms(database, std::array{DynamicTerm{database.component(*type.component).id}}), false}},
      WriteLog(query, {&database.component(*type.component)}),
      type_(&type) {
    query.refresh();
    for (const Run& run : query.runs())
        for (std::uint32_t row = run.begin; row < run.end; ++row) mark(run.entities[row]);
}

void ValueIndex::before_restore() {
    forget();
    buckets_.clear();
    places_.clear();
    remembered_.clear();
}

const void* ValueIndex::value_of(Entity entity) const {
    const auto [column, row] = database()->cell(entity, &component());
    return column ? column->at(row) : nullptr;
}

// The key is compared only to rule out another with its hash. One written since the update stays as it was.
bool ValueIndex::matches(Entity entity, std::uint64_t hash, const void* key) const {
    const void* const value = value_of(entity);
    return value && (type_->has_key(value, key) || type_->hash_of(value) != hash);
}

Entity ValueIndex::lowest(std::uint64_t hash, const void* key) const {
    const auto bucket = buckets_.find(hash);
    if (bucket == buckets_.end()) return {};
    if (const Entity first = database()->entity_at(bucket->second.front()); matches(first, hash, key)) return first;
    Entity found;
    each(hash, key, [&](Entity entity) { found = found && found < entity ? found : entity; });
    return found;
}

void ValueIndex::update() {
    const std::scoped_lock lock(updating_);
    for (const std::uint32_t slot : remembered_) update(slot);
    remembered_.clear();
    drain([this](std::uint32_t slot) { update(slot); });
}

void ValueIndex::update_and_remember() {
    for (const std::uint32_t slot : remembered_) update(slot);
    drain([this](std::uint32_t slot) {
        update(slot);
        if (remembered_.size() == most_remembered) remembered_.erase(remembered_.begin());
        remembered_.push_back(slot);
    });
}

void ValueIndex::update(std::uint32_t slot) {
    if (slot >= places_.size()) places_.resize(database()->entities().extent());
    Place& place = places_[slot];
    const void* const value = value_of(database()->entity_at(slot));
    const std::uint64_t hash = value ? type_->hash_of(value) : 0;
    if (value && place.bucket && place.bucket->first == hash) return;

    if (Buckets::value_type* const old = std::exchange(place.bucket, nullptr)) {
        std::vector<std::uint32_t>& slots = old->second;
        const std::uint32_t last = slots.back();
        slots.pop_back();
        if (last != slot) settle(slots, place.position, last);
        if (slots.empty()) buckets_.erase(std::uint64_t{old->first});
    }
    if (!value) return;
    Buckets::value_type& bucket = *buckets_.try_emplace(hash).first;
    bucket.second.push_back(slot);
    place.bucket = &bucket;
    settle(bucket.second, bucket.second.size() - 1, slot);
}

void ValueIndex::settle(std::vector<std::uint32_t>& heap, std::size_t gap, std::uint32_t slot) {
    const auto fill_gap = [&](std::uint32_t with) {
        heap[gap] = with;
        places_[with].position = static_cast<std::uint32_t>(gap);
    };
    for (; gap != 0 && heap[(gap - 1) / 2] > slot; gap = (gap - 1) / 2) fill_gap(heap[(gap - 1) / 2]);
    for (std::size_t child = 2 * gap + 1; child < heap.size(); gap = child, child = 2 * gap + 1) {
        if (child + 1 < heap.size() && heap[child + 1] < heap[child]) ++child;
        if (heap[child] > slot) break;
        fill_gap(heap[child]);
    }
    fill_gap(slot);
}

LookupBase::LookupBase(Store& store, const IndexType& type) : index_(&ValueIndex::of(store.database(), type)) {}

const ValueIndex& LookupBase::current() const {
    if (!in_system_) {
        index_->database()->require_unlocked("look up by value");
        index_->update_and_remember();
    }
    return *index_;
}

Entity LookupBase::find(std::uint64_t hash, const void* key) const {
    return current().lowest(hash, key);
}

std::vector<Entity> LookupBase::all(std::uint64_t hash, const void* key) const {
    std::vector<Entity> found;
    current().each(hash, key, [&](Entity entity) { found.push_back(entity); });
    std::ranges::sort(found);
    return found;
}

std::size_t LookupBase::count(std::uint64_t hash, const void* key) const {
    std::size_t found = 0;
    current().each(hash, key, [&](Entity) { ++found; });
    return found;
}

} // namespace orrery::detail
