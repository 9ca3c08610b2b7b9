#pragma once

#include "tracking/cascade_roots.hpp"
#include "tracking/cascade_walk.hpp"
#include "tracking/write_log.hpp"

#include <vector>

namespace orrery::detail {

/// Finds what a Cascade must work out again. It keeps no order of entities, so a change to the trees costs no sorting.
///
/// It hears of writes to children. Roots share their tables with entities that are in no tree, and whose writes
/// must not be logged, so a root's Local is compared with a copy instead.
///
/// While little moves, it walks the subtrees below what changed. While much does, it first sweeps the children's
/// tables in the order of their rows, which memory serves several times as fast, and leaves to the walk only the
/// entities that come before their parents. Which is taken shows only in the time.
class CascadeState final : OwnQuery, WriteLog, public ParamState {
public:
    CascadeState(Database& database, const CascadeType& type);

    void update(CommandBuffer& commands, const CascadeFunction& function);

private:
    void added(Entity entity, const Component& component) override;
    void removing(Entity entity, const Component& component) override;
    void replaced(Entity entity) override { note_parent(entity); }
    void after_restore(const LogImage* image, bool foreign) override;

    void note_parents();
    void note_parent(Entity child);
    void find_marked();
    void work_out_roots(bool all);
    void sweep();
    std::size_t sweep(const Run& run);
    void walk_from_marked();
    bool below_stale(std::uint32_t slot);
    void judge(std::uint32_t slot, std::uint8_t verdict);

    CascadeType type_;
    Component* local_;
    Component* global_;
    QueryState detached_;
    CascadeRoots roots_;
    CascadeWork work_;
    CascadeWalk walk_;
    bool all_stale_ = true;

    // During an update
    std::vector<std::uint32_t> marked_;      // children's slots
    std::vector<std::uint32_t> stale_roots_; // places in roots_
    std::vector<std::uint8_t> verdicts_;     // by slot
    std::vector<std::uint32_t> judged_;      // the slots with a verdict, unless it swept
    bool swept_ = false;
    std::vector<const void*> globals_; // by slot, for what a sweep has settled
};

} // namespace orrery::detail
