#pragma once

#include "storage/first_error.hpp"
#include "tracking/bound_filter.hpp"
#include "tracking/last_values.hpp"
#include "tracking/value_index.hpp"

#include <bit>
#include <memory>
#include <vector>

namespace orrery::detail {

/// The workings of a tracked set: who was a member at the last apply, and which slots may differ since.
///
/// A member that leaves by a structural change is noted at once, since its values are about to go. All else only marks
/// a slot, and is worked out by `apply`. So memory is bounded by the size of the world, however long that is put off.
class Membership final : OwnQuery, public WriteLog {
public:
    Membership(TermList terms, const Copy* copies);

    QueryState& scope() { return query; }
    /// Whether the set lists the component with its value.
    bool lists(const Component* component) const { return component && watches(*component); }
    /// From the next apply. The filter tests listed components only.
    void set_filter(const Filter& filter);
    /// Lets a new filter's members be found through this index and not by a scan.
    void use_index(ValueIndex& index);
    const BoundFilter& filter() const { return filter_; }
    /// Whether it was a member at the last apply.
    bool remembers(Entity entity) const;
    bool was_applied() const { return was_applied_; }

    /// If a predicate throws, its entity counts as not passing, and the exception is thrown at the end.
    void apply();

    std::span<const Entity> reported(Report report);
    /// The fields of `count` of those from `place`, row after row. Those that have lost a required component are left
    /// out of `rows`. Returns how many are in.
    std::size_t fetch(Report report, std::span<const Entity> entities, std::size_t place, std::size_t count,
                      Entity* rows, const void** fields) const;
    std::size_t size() const { return size_; }
    bool contains(Entity entity) const { return database()->record(entity) && is_member(entity.index()); }

    bool is_set() const override { return true; }
    void save(LogImage& image) override;
    void before_restore() override;
    void after_restore(const LogImage* image, bool foreign) override;

private:
    void added(Entity entity, const Component& component) override;
    void removing(Entity entity, const Component& component) override;
    void despawning(Entity entity, const Component& component) override;

    bool is_member(std::uint32_t slot) const {
        return slot / 64 < members_.size() && (members_[slot / 64] >> slot % 64 & 1) != 0;
    }
    void set_member(std::uint32_t slot, bool member);
    template <class F>
    void each_member(const F& visit) const {
        for (std::uint32_t word = 0; word < members_.size(); ++word)
            for (std::uint64_t bits = members_[word]; bits != 0; bits &= bits - 1)
                visit(database()->entity_at(word * 64 + std::countr_zero(bits)));
    }
    /// The row in `leaving_` of the member that left this slot, or `none`.
    std::uint32_t departure_at(std::uint32_t slot) const;
    void note_departure(std::uint32_t slot, std::uint32_t row);
    void depart(Entity entity);
    void clear_reports();
    bool belongs(Entity entity);
    void settle(std::uint32_t slot, bool written);
    void prefetch_after(std::size_t place) const;
    void settle_marked();
    void settle_after_new_filter();

    static constexpr std::uint32_t none = 0xFFFF'FFFF;

    BoundFilter filter_;
    bool filter_is_new_ = true;
    bool was_applied_ = false;
    std::vector<ValueIndex*> indexes_;
    FirstError error_;

    std::vector<std::uint64_t> members_; // a bit for each slot
    std::size_t size_ = 0;
    std::unique_ptr<LastValues> leaving_;   // since the last apply
    std::unique_ptr<LastValues> left_;      // before it
    std::vector<bool> departed_;            // by slot: whether `leaving_` has a row for it
    std::vector<std::uint32_t> departures_; // by slot: that row

    std::vector<std::uint32_t> marked_; // the slots that an apply looks at
    std::vector<Entity> added_;
    std::vector<Entity> changed_;
    std::vector<Entity> removed_;
    std::vector<std::uint32_t> removed_rows_; // in `left_`
    std::vector<Entity> all_;
    bool all_is_current_ = false;
};

} // namespace orrery::detail
