#include "tracking/membership.hpp"

#include "storage/prefetch.hpp"

#include <algorithm>
#include <utility>

namespace orrery::detail {
namespace {

/// Changed entities are far apart in memory, so values are asked for this many ahead, and records twice as far.
constexpr std::size_t look_ahead = 16;

std::vector<Component*> listed(const QueryState& query) {
    std::vector<Component*> components;
    for (const Term& term : query.terms())
        if (term.access != Access::None) components.push_back(term.component);
    return components;
}

std::unique_ptr<LastValues> make_last_values(const QueryState& query, const Copy* copies) {
    std::vector<LastValues::Kept> kept;
    for (const Term& term : query.terms())
        if (const Copy copy = copies[term.field])
            kept.push_back(
                {term.component, term.component->info, copy, term.field, term.presence == Presence::Required});
    return std::make_unique<LastValues>(std::move(kept));
}

} // namespace

Membership::Membership(TermList terms, const Copy* copies)
    : OwnQuery{{std::move(terms), true}},
      WriteLog(query, listed(query)),
      leaving_(make_last_values(query, copies)),
      left_(make_last_values(query, copies)) {}

void Membership::set_filter(const Filter& filter) {
    filter_ = BoundFilter(filter, *database());
    filter_is_new_ = true;
}

void Membership::use_index(ValueIndex& index) {
    if (std::ranges::count(indexes_, &index) == 0) indexes_.push_back(&index);
}

void Membership::set_member(std::uint32_t slot, bool member) {
    if (is_member(slot) == member) return;
    if (slot / 64 >= members_.size()) members_.resize(database()->entities().extent() / 64 + 1);
    members_[slot / 64] ^= std::uint64_t{1} << slot % 64;
    size_ += member ? 1 : -1;
    all_is_current_ = false;
}

std::uint32_t Membership::departure_at(std::uint32_t slot) const {
    return slot < departed_.size() && departed_[slot] ? departures_[slot] : none;
}

bool Membership::remembers(Entity entity) const {
    if (is_member(entity.index())) return true;
    const std::uint32_t row = departure_at(entity.index());
    return row != none && leaving_->entity(row) == entity;
}

void Membership::note_departure(std::uint32_t slot, std::uint32_t row) {
    if (slot >= departures_.size()) {
        departures_.resize(std::max(slot + 1, database()->entities().extent()));
        departed_.resize(departures_.size());
    }
    departed_[slot] = true;
    departures_[slot] = row;
}

void Membership::depart(Entity entity) {
    const std::uint32_t slot = entity.index();
    if (is_member(slot)) {
        note_departure(slot, leaving_->add(entity));
        set_member(slot, false);
    }
    leaving_->update(departures_[slot], *database());
}

void Membership::added(Entity entity, const Component& component) {
    if (remembers(entity) && query.has_components(entity, &component)) {
        if (!query.has_components(entity))
            depart(entity);
        else if (!watches(component))
            return;
    }
    mark(entity);
}

void Membership::removing(Entity entity, const Component& component) {
    if (remembers(entity) && query.has_components(entity)) {
        if (!query.has_components(entity, &component))
            depart(entity);
        else if (!watches(component))
            return;
    }
    mark(entity);
}

void Membership::despawning(Entity entity, const Component& /*component*/) {
    if (!remembers(entity) || !query.has_components(entity)) return;
    depart(entity);
    mark(entity);
}

bool Membership::belongs(Entity entity) {
    try {
        // One that loses a component it needs stops being a member there and then.
        return entity && (is_member(entity.index()) || query.has_components(entity)) && filter_.passes(entity);
    } catch (...) {
        error_.keep();
        return false;
    }
}

void Membership::settle(std::uint32_t slot, bool written) {
    const Entity entity = database()->entity_at(slot);
    const bool now = belongs(entity);
    if (is_member(slot)) {
        if (now) {
            if (written) changed_.push_back(entity);
            return;
        }
        // It crossed the filter. No later event can concern it, so its slot need not lead to its row.
        const std::uint32_t row = leaving_->add(entity);
        leaving_->update(row, *database());
        set_member(slot, false);
        removed_.push_back(entity);
        removed_rows_.push_back(row);
        return;
    }
    set_member(slot, now);

    if (const std::uint32_t row = departure_at(slot); row != none) {
        const bool same = leaving_->entity(row) == entity;
        if (now && same) return changed_.push_back(entity);
        if (same && query.has_components(entity)) leaving_->update(row, *database()); // back, but for the filter
        removed_.push_back(leaving_->entity(row));
        removed_rows_.push_back(row);
    }
    if (now) added_.push_back(entity);
}

[[gnu::always_inline]] inline void Membership::prefetch_after(std::size_t place) const {
    const EntityRange& records = database()->entities();
    if (place + 2 * look_ahead >= marked_.size()) return;
    if (const std::uint32_t slot = marked_[place + 2 * look_ahead]; records.covers(slot)) prefetch(&records[slot]);
    const std::uint32_t slot = marked_[place + look_ahead];
    if (filter_.passes_all() || !records.covers(slot)) return;
    for (const Component* component : written())
        if (const std::byte* const first = component->first_values[records[slot].table])
            prefetch(first + std::size_t{records[slot].row} * component->info.size);
}

void Membership::settle_marked() {
    const EntityRange& records = database()->entities();
    const bool unfiltered = filter_.passes_all();
    for (std::size_t i = 0; i < marked_.size(); ++i) {
        // The commonest case by far, and it needs no value.
        if (const std::uint32_t slot = marked_[i]; unfiltered && is_member(slot)) {
            changed_.emplace_back(slot, static_cast<std::uint32_t>(records[slot].generation));
        } else {
            prefetch_after(i);
            settle(slot, true);
        }
    }
}

// Any member may have to go and any entity may now pass, but only those that were marked count as changed.
void Membership::settle_after_new_filter() {
    for (const std::uint32_t slot : marked_) mark({slot, 0});
    each_member([this](Entity entity) { mark(entity); });

    std::vector<Entity> candidates;
    if (!filter_.narrow(indexes_, candidates)) {
        query.refresh();
        candidates = query.entities();
    }
    for (const Entity entity : candidates) mark(entity);
    drain([&](std::uint32_t slot) { settle(slot, std::ranges::binary_search(marked_, slot)); });
}

void Membership::clear_reports() {
    added_.clear();
    changed_.clear();
    removed_.clear();
    removed_rows_.clear();
}

void Membership::apply() {
    clear_reports();
    marked_.clear();
    was_applied_ = true;
    const std::uint32_t departures = leaving_->size();
    drain([this](std::uint32_t slot) { marked_.push_back(slot); });
    if (std::exchange(filter_is_new_, false))
        settle_after_new_filter();
    else
        settle_marked();
    for (std::uint32_t row = 0; row < departures; ++row) departed_[leaving_->entity(row).index()] = false;
    std::swap(left_, leaving_);
    leaving_->clear();
    error_.raise();
}

std::span<const Entity> Membership::reported(Report report) {
    switch (report) {
    case Report::Added: return added_;
    case Report::Changed: return changed_;
    case Report::Removed: return removed_;
    case Report::All: break;
    }
    if (!std::exchange(all_is_current_, true)) {
        all_.clear();
        each_member([this](Entity entity) { all_.push_back(entity); });
    }
    return all_;
}

std::size_t Membership::fetch(Report report, std::span<const Entity> entities, std::size_t place, std::size_t count,
                              Entity* rows, const void** fields) const {
    const std::size_t width = query.field_count();
    std::copy_n(&entities[place], count, rows);
    if (report == Report::Removed) {
        for (std::size_t i = 0; i < count; ++i) left_->get(removed_rows_[place + i], fields + i * width);
        return count;
    }

    // Field by field, in loops so short that many rows' memory is on its way at once.
    const EntityRange& records = database()->entities();
    std::uint64_t lost = 0;
    for (std::size_t i = 0; i < count; ++i) lost |= std::uint64_t{!database()->record(rows[i])} << i;
    for (const Term& term : query.terms()) {
        if (term.access == Access::None) continue;
        const Component& component = *term.component;
        const std::size_t size = component.info.size;
        const bool required = term.presence == Presence::Required;
        for (std::size_t i = 0; i < count; ++i) {
            const Record& record = records[rows[i].index()];
            const std::byte* value = component.first_values[record.table];
            if (value) [[likely]] {
                prefetch(value += record.row * size);
            } else if (const Cell cell = database()->cell(rows[i], &component); cell.column) {
                value = cell.column->at(cell.row);
            } else {
                lost |= std::uint64_t{required} << i;
            }
            fields[i * width + term.field] = value;
        }
    }
    for (const Entity later : entities.subspan(place + count, std::min(count, entities.size() - place - count)))
        prefetch(&records[later.index()]);
    if (lost == 0) return count;

    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if ((lost >> i & 1) != 0) continue;
        std::memmove(fields + kept * width, fields + i * width, width * sizeof(void*));
        rows[kept++] = rows[i];
    }
    return kept;
}

} // namespace orrery::detail
