#include "tracking/cascade_state.hpp"

#include "storage/catalog.hpp"

#include <algorithm>
#include <cstring>

namespace orrery::detail {
namespace {

/// Each further sweep takes the entities whose parents the last one came to later.
constexpr int most_sweeps = 4;

TermList terms_of(Database& database, std::initializer_list<std::pair<const ComponentType*, Presence>> wanted) {
    TermList terms(database);
    for (const auto& [type, presence] : wanted) {
        terms.add(*type, presence, Access::None);
        terms.end_field();
    }
    return terms;
}

} // namespace

CascadeState::CascadeState(Database& database, const CascadeType& type)
    : OwnQuery{{terms_of(database, {{&component_type<Parent>, Presence::Required},
                                    {type.local, Presence::Optional},
                                    {type.global, Presence::Optional}}),
                true}},
      WriteLog(query, {&database.component(*type.local), &database.component(*type.global)}, database.catalog().parent),
      type_(type),
      local_(written()[0]),
      global_(written()[1]),
      detached_(terms_of(database, {{type.global, Presence::Required}, {&component_type<Parent>, Presence::Excluded}}),
                true),
      roots_(local_->info, global_->info),
      work_(database, *global_, type),
      walk_(database, *local_, *global_, type, work_) {
    note_parents();
}

// Working all out again reports as written only the values that differ, so nothing of it needs saving.
void CascadeState::after_restore(const LogImage* /*image*/, bool /*foreign*/) {
    while (roots_.size() != 0) roots_.remove(roots_.size() - 1);
    judged_.clear();
    verdicts_.clear();
    all_stale_ = true;
    cover({database()->entities().extent(), 0});
    note_parents();
}

void CascadeState::note_parents() {
    query.refresh();
    for (const Entity child : query.entities()) note_parent(child);
}

void CascadeState::note_parent(Entity child) {
    mark(child);
    const Hierarchy& hierarchy = database()->catalog().hierarchy;
    if (const Entity parent = hierarchy.parent(child); parent && !hierarchy.parent(parent)) roots_.add(parent.index());
}

void CascadeState::added(Entity entity, const Component& /*component*/) {
    if (database()->catalog().hierarchy.parent(entity)) note_parent(entity);
}

void CascadeState::removing(Entity entity, const Component& component) {
    const Catalog& catalog = database()->catalog();
    if (&component != catalog.parent)
        mark(entity);
    else if (catalog.hierarchy.first_child(entity))
        roots_.add(entity.index());
}

void CascadeState::find_marked() {
    const std::span<const Hierarchy::Links> links = database()->catalog().hierarchy.links();
    // Not by a mark: the command that was to give one its Global may have been dropped with a frame that threw.
    for (const Run& run : query.runs())
        if (!global_->column_in(run.table->id()))
            for (std::uint32_t row = run.begin; row < run.end; ++row) mark(run.entities[row]);
    drain([&](std::uint32_t slot) {
        if (slot < links.size() && links[slot].parent != 0) marked_.push_back(slot);
    });
}

void CascadeState::work_out_roots(bool all) {
    const std::span<const Hierarchy::Links> links = database()->catalog().hierarchy.links();
    const ValuePlaces locals(*database(), *local_);
    const std::size_t size = local_->info.size;
    stale_roots_.clear();
    std::size_t count = 0;
    for (std::uint32_t place = 0; place < roots_.size();) {
        const std::uint32_t slot = roots_.slot(place);
        if (links[slot].parent != 0 || links[slot].first == 0) {
            roots_.remove(place);
            continue;
        }
        const void* local = locals.of(slot);
        if (!local) local = type_.default_local;
        if (roots_.take_new(place) || all || std::memcmp(roots_.local(place), local, size) != 0) {
            std::memcpy(roots_.local(place), local, size);
            stale_roots_.push_back(place);
            work_.nodes()[count] = {type_.default_global, local, roots_.global(place), slot};
            if (++count == CascadeWork::group_size) work_.work_out(std::exchange(count, 0));
        }
        ++place;
    }
    work_.work_out(count);
}

/// Returns how many rows it had to leave.
std::size_t CascadeState::sweep(const Run& run) {
    const std::uint32_t table = run.table->id();
    const auto* const parents = reinterpret_cast<const Parent*>(database()->catalog().parent->first_values[table]);
    const std::byte* const locals = local_->first_values[table];
    std::byte* const globals = global_->first_values[table];
    CascadeRows rows{run.entities, parents, 0, run.end, verdicts_.data(), globals_.data()};
    if (locals && globals && !work_.heard()) return work_.work_out(rows, locals, globals);

    std::size_t left = 0;
    for (; rows.begin < run.end; rows.begin = rows.end) {
        rows.end = std::min<std::size_t>(run.end, rows.begin + CascadeWork::group_size);
        CascadeNode* node = work_.nodes();
        const SweepCount count = rows.sweep(
            [&](std::size_t row) {
                return globals ? globals + row * global_->info.size : work_.lend_global(run.entities[row].index());
            },
            [&](std::size_t row, const void* above, void* global) {
                const void* const local = locals ? locals + row * local_->info.size : type_.default_local;
                *node++ = {above, local, global, run.entities[row].index()};
            });
        work_.work_out(count.done);
        left += count.left;
    }
    return left;
}

void CascadeState::sweep() {
    swept_ = true;
    globals_.resize(verdicts_.size());
    for (std::uint32_t place = 0; place < roots_.size(); ++place) {
        verdicts_[roots_.slot(place)] = Settled;
        globals_[roots_.slot(place)] = roots_.global(place);
    }
    for (const std::uint32_t place : stale_roots_) verdicts_[roots_.slot(place)] = Settled | Stale;
    for (const std::uint32_t slot : marked_) verdicts_[slot] = Stale;

    std::size_t left = query.rows();
    for (int round = 0; round < most_sweeps && 8 * left > query.rows(); ++round) {
        left = 0;
        for (const Run& run : query.runs()) left += sweep(run);
    }

    marked_.clear();
    if (left == 0) return;
    const std::span<const Hierarchy::Links> links = database()->catalog().hierarchy.links();
    for (const Run& run : query.runs()) {
        for (const Entity entity : std::span(run.entities, run.end)) {
            const std::uint8_t own = verdicts_[entity.index()];
            if (own == Stale || (own == Unknown && verdicts_[links[entity.index()].parent] == (Settled | Stale)))
                marked_.push_back(entity.index());
        }
    }
    // What was swept no longer covers anything.
    for (std::uint8_t& verdict : verdicts_) verdict &= Settled;
}

void CascadeState::judge(std::uint32_t slot, std::uint8_t verdict) {
    judged_.push_back(slot);
    verdicts_[slot] = verdict;
}

// Each ancestor is judged once, however many marked entities hang on it.
bool CascadeState::below_stale(std::uint32_t slot) {
    const std::span<const Hierarchy::Links> links = database()->catalog().hierarchy.links();
    std::uint32_t known = links[slot].parent;
    while (known != 0 && verdicts_[known] == Unknown) known = links[known].parent;
    const std::uint8_t verdict = known == 0 ? std::uint8_t{Settled} : verdicts_[known];
    for (std::uint32_t at = links[slot].parent; at != known; at = links[at].parent) judge(at, verdict);
    return verdict == Stale;
}

void CascadeState::walk_from_marked() {
    const std::span<const Hierarchy::Links> links = database()->catalog().hierarchy.links();
    const ValuePlaces globals(*database(), *global_);
    for (const std::uint32_t slot : marked_) judge(slot, Stale);
    for (const std::uint32_t slot : marked_) {
        if (below_stale(slot)) continue;
        const std::uint32_t parent = links[slot].parent;
        const void* above = links[parent].parent == 0 ? roots_.global(roots_.place_of(parent)) : globals.of(parent);
        walk_.add_subtree(slot, above ? above : globals_[parent]); // a sweep lent it one
    }
    walk_.run();
}

void CascadeState::update(CommandBuffer& commands, const CascadeFunction& function) {
    query.refresh();
    // Once loops have written half the children, telling which costs more than it saves.
    const bool all = std::exchange(all_stale_, true) || 2 * rows_written() > query.rows();
    const bool much_moved = 4 * work_.done() > query.rows();

    if (std::exchange(swept_, false)) verdicts_.clear();
    verdicts_.resize(database()->catalog().hierarchy.links().size());
    for (const std::uint32_t slot : judged_) verdicts_[slot] = Unknown;
    judged_.clear();
    marked_.clear();
    walk_.clear();
    work_.start(function);

    if (!all) find_marked();
    work_out_roots(all);
    // A sweep clears a verdict for every slot, which a few children among many entities would not repay.
    const bool dense = 32 * query.rows() >= verdicts_.size();
    if ((all || much_moved) && dense && !(stale_roots_.empty() && marked_.empty())) {
        sweep();
    } else {
        for (const std::uint32_t place : stale_roots_) {
            judge(roots_.slot(place), Stale);
            walk_.add_children_of(roots_.slot(place), roots_.global(place));
        }
    }
    walk_from_marked();
    work_.finish(commands);
    forget();
    all_stale_ = false;

    detached_.refresh();
    for (const Run& run : detached_.runs())
        for (std::uint32_t row = run.begin; row < run.end; ++row) commands.remove_erased(run.entities[row], *global_);
}

void update_cascade(CascadeState& state, CommandBuffer& commands, const CascadeFunction& function) {
    state.update(commands, function);
}

} // namespace orrery::detail
