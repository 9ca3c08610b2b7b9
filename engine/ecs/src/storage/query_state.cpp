#include "storage/catalog.hpp"
#include "storage/prefetch.hpp"

#include <orrery/ecs/detail/query_state.hpp>
#include <orrery/ecs/error.hpp>

#include <algorithm>
#include <optional>
#include <utility>

namespace orrery::detail {
namespace {

/// Going through a sparse set means sorting it, which pays once it is this many times smaller than the tables.
constexpr std::size_t sparse_advantage = 8;

} // namespace

void prefetch_start(const Run& run, std::size_t fields) {
    constexpr std::size_t lines = 8; // enough for the processor's own prefetcher to pick up the stream
    for (std::size_t line = 0; line < lines; ++line)
        for (const void* const field : std::span(run.fields, fields))
            if (field) prefetch(field, line * cache_line);
}

void TermList::add(Component& component, Presence presence, Access access) {
    terms_.push_back({&component, presence, access, fields_});
}

void TermList::add(const ComponentType& type, Presence presence, Access access, Since since) {
    terms_.push_back({&database_->component(type), presence, access, fields_, since});
}

QueryState::QueryState(TermList terms, bool in_system)
    : database_(terms.database_), in_system_(in_system), field_count_(terms.fields_), terms_(std::move(terms.terms_)) {
    by_row_ = std::ranges::any_of(
        terms_, [](const Term& term) { return term.component->sparse && term.presence != Presence::Optional; });
}

/// `has(component, wanted)` says whether the component is there, or where it cannot tell, answers `wanted`.
template <class Has>
bool QueryState::satisfied(const Has& has) const {
    for (auto term = terms_.begin(); term != terms_.end();) {
        if (term->presence == Presence::AnyOf) {
            bool any = false;
            for (const std::uint32_t field = term->field; term != terms_.end() && term->field == field; ++term)
                any = any || has(*term->component, true);
            if (!any) return false;
            continue;
        }
        const bool wanted = term->presence == Presence::Required;
        if (term->presence != Presence::Optional && has(*term->component, wanted) != wanted) return false;
        ++term;
    }
    return true;
}

bool QueryState::can_match(const Table& table) const {
    for (const Component* tag : {database_->catalog().is_system, database_->catalog().is_phase}) {
        const auto asks_for_tag = [&](const Term& term) {
            return term.component == tag && term.presence != Presence::Optional;
        };
        if (tag->column_in(table.id()) && std::ranges::none_of(terms_, asks_for_tag)) return false;
    }
    return satisfied([&](const Component& component, bool wanted) {
        return component.sparse ? wanted : component.column_in(table.id()) != nullptr;
    });
}

bool QueryState::in_lists(Entity entity) const {
    return std::ranges::all_of(lists_, [&](const auto* list) { return std::ranges::binary_search(*list, entity); });
}

bool QueryState::row_matches(const Table& table, Entity entity) const {
    return satisfied([&](const Component& component, bool) {
        return component.sparse ? component.sparse->contains(entity) : component.column_in(table.id()) != nullptr;
    });
}

bool QueryState::has_components(Entity entity, const Component* flipped) const {
    const Record* const record = database_->record(entity);
    if (!record || (entity.in_pipeline() && !can_match(*database_->tables()[record->table]))) return false;
    return satisfied([&](const Component& component, bool) {
        return (Database::cell(entity, *record, component).column != nullptr) != (&component == flipped);
    });
}

void QueryState::restrict_to(const std::vector<Entity>& list) {
    lists_.push_back(&list);
    by_row_ = true;
}

void QueryState::check_outside_system() const {
    database_->require_unlocked("use a query");
    if (database_->write_guard) database_->write_guard->check(*this);
}

std::span<Table* const> QueryState::match_tables() {
    const std::span<Table* const> all = database_->tables();
    if (arrangement_ != database_->arrangement()) [[unlikely]] {
        arrangement_ = database_->arrangement();
        tables_.clear();
        tables_seen_ = 1;
    }
    for (; tables_seen_ < all.size(); ++tables_seen_)
        if (can_match(*all[tables_seen_])) tables_.push_back(all[tables_seen_]);
    return tables_;
}

std::size_t QueryState::match_of(std::uint32_t table) const {
    const auto found = std::ranges::lower_bound(tables_, table, {}, &Table::id);
    return found != tables_.end() && (*found)->id() == table ? found - tables_.begin() : tables_.size();
}

Run QueryState::make_run(std::size_t match, std::uint32_t begin, std::uint32_t end) const {
    return {fields_.data() + match * field_count_, tables_[match]->entities(), begin, end, tables_[match]};
}

void QueryState::bind_fields(std::size_t match) {
    void** const fields = fields_.data() + match * field_count_;
    for (const Term& term : terms_) {
        if (term.access == Access::None) continue;
        SparseSet* const set = term.component->sparse;
        Column* const column = set ? &set->values : term.component->column_in(tables_[match]->id());
        if (set)
            fields[term.field] = set;
        else if (term.access == Access::WriteOnDemand)
            fields[term.field] = column;
        else
            fields[term.field] = column ? column->data() : nullptr;
        watched_ = watched_ || (term.access == Access::Write && column && column->watched());
    }
}

void QueryState::select() {
    match_tables();
    fields_.resize(tables_.size() * field_count_);
    runs_.clear();
    rows_ = 0;
    watched_ = false;
    for (std::size_t match = 0; match < tables_.size(); ++match) {
        const std::uint32_t size = tables_[match]->size();
        if (size == 0) continue;
        bind_fields(match);
        rows_ += size;
        if (!by_row_) runs_.push_back(make_run(match, 0, size));
    }
    if (by_row_) select_rows();
    version_ = database_->version();
}

void QueryState::add_row(std::size_t match, std::uint32_t row) {
    if (!row_matches(*tables_[match], tables_[match]->entities()[row])) return;
    if (!runs_.empty() && runs_.back().table == tables_[match] && runs_.back().end == row)
        ++runs_.back().end;
    else
        runs_.push_back(make_run(match, row, row + 1));
    ++rows_;
}

// Both ways give the same rows in the same order, so which is taken shows only in the time.
void QueryState::select_rows() {
    std::optional<std::span<const Entity>> fewest;
    const auto consider = [&](std::span<const Entity> entities) {
        if (!fewest || entities.size() < fewest->size()) fewest = entities;
    };
    const std::size_t table_rows = std::exchange(rows_, 0);
    for (const std::vector<Entity>* list : lists_) consider(*list);
    for (const Term& term : terms_) {
        const SparseSet* const set = term.presence == Presence::Required ? term.component->sparse : nullptr;
        if (set && set->entities().size() * sparse_advantage <= table_rows) consider(set->entities());
    }

    if (!fewest) {
        for (std::size_t match = 0; match < tables_.size(); ++match)
            for (std::uint32_t row = 0; row < tables_[match]->size(); ++row) add_row(match, row);
        return;
    }
    const bool from_only_list = lists_.size() == 1 && fewest->data() == lists_[0]->data();
    places_.clear();
    for (const Entity entity : *fewest) {
        const Record* const record = database_->record(entity);
        const std::uint64_t match = record ? match_of(record->table) : tables_.size();
        if (match < tables_.size() && (from_only_list || in_lists(entity)))
            places_.push_back(match << 32 | record->row);
    }
    if (!std::ranges::is_sorted(places_)) std::ranges::sort(places_);
    for (const std::uint64_t place : places_) add_row(place >> 32, static_cast<std::uint32_t>(place));
}

Run QueryState::run_of(Entity entity) {
    const Record* const record = database_->record(entity);
    if (!matches(entity))
        throw Error("the query does not match " + database_->describe(entity) + (record ? "" : ": it is not alive"));
    if (!in_system_) {
        database_->require_unlocked("use a query");
        for (const Term& term : terms_)
            if (term.writes()) database_->check_write(*term.component, entity);
    }
    if (version_ != database_->version()) {
        // Just this table, as choosing all the rows again after each change would make a loop of changes quadratic.
        fields_.resize(match_tables().size() * field_count_);
        bind_fields(match_of(record->table));
    }
    return make_run(match_of(record->table), record->row, record->row + 1);
}

std::vector<Entity> QueryState::entities() const {
    std::vector<Entity> entities;
    entities.reserve(rows_);
    for (const Run& run : runs_) entities.insert(entities.end(), run.entities + run.begin, run.entities + run.end);
    return entities;
}

void QueryState::mark_written(const Run& run, std::uint32_t end) const {
    for (const Term& term : terms_) {
        if (term.access != Access::Write) continue;
        if (const SparseSet* const set = term.component->sparse) {
            for (std::uint32_t row = run.begin; set->values.watched() && row < end; ++row)
                if (set->contains(run.entities[row])) set->values.mark(run.entities[row]);
        } else if (Column* const column = term.component->column_in(run.table->id())) {
            column->mark_rows(run.entities, run.begin, end);
        }
    }
}

} // namespace orrery::detail
