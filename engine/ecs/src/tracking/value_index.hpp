#pragma once

#include "tracking/write_log.hpp"

#include <orrery/ecs/detail/index_type.hpp>

#include <mutex>
#include <unordered_map>
#include <vector>

namespace orrery::detail {

/// Groups the entities that have a component by the hash of one of its fields.
class ValueIndex final : OwnQuery, public WriteLog {
public:
    /// The world's index of that field, which is made when first asked for.
    static ValueIndex& of(Database& database, const IndexType& type);

    ValueIndex(Database& database, const IndexType& type);

    const IndexType& type() const { return *type_; }
    Component& component() const { return *query.terms().front().component; }

    /// Takes in the changes. Systems that read the component may call it at once.
    void update();
    /// The same outside systems, where a reference that was marked when handed out may be written only afterwards.
    void update_and_remember();
    /// Calls `visit(entity)` for each with that key, in no useful order.
    template <class F>
    void each(std::uint64_t hash, const void* key, const F& visit) const {
        const auto bucket = buckets_.find(hash);
        if (bucket == buckets_.end()) return;
        for (const std::uint32_t slot : bucket->second)
            if (const Entity entity = database()->entity_at(slot); matches(entity, hash, key)) visit(entity);
    }
    /// Of those, the one in the lowest slot, or null. It seldom looks at another.
    Entity lowest(std::uint64_t hash, const void* key) const;

private:
    /// Each is a heap, with its lowest slot first.
    using Buckets = std::unordered_map<std::uint64_t, std::vector<std::uint32_t>>;
    struct Place {
        Buckets::value_type* bucket = nullptr;
        std::uint32_t position = 0;
    };

    void added(Entity entity, const Component&) override { mark(entity); }
    void removing(Entity entity, const Component&) override { mark(entity); }
    void before_restore() override;
    const void* value_of(Entity entity) const;
    bool matches(Entity entity, std::uint64_t hash, const void* key) const;
    void update(std::uint32_t slot);
    /// Fills a gap in a heap with `slot`, moving it up or down to where it belongs.
    void settle(std::vector<std::uint32_t>& heap, std::size_t gap, std::uint32_t slot);

    const IndexType* type_;
    std::mutex updating_;
    Buckets buckets_;
    std::vector<Place> places_;             // by slot
    std::vector<std::uint32_t> remembered_; // the latest slots that such an update took in
};

} // namespace orrery::detail
