#include "tracking/write_log.hpp"

#include "tracking/write_logs.hpp"

#include <orrery/ecs/detail/world_image.hpp>

#include <algorithm>

namespace orrery::detail {

namespace {

void note_logs(Component& component) {
    component.only_log = component.logs.size() == 1 ? component.logs.front() : nullptr;
}

} // namespace

WriteLog::WriteLog(const QueryState& query, std::vector<Component*> written, const Component* only)
    : database_(&query.database()), query_(&query), written_(std::move(written)) {
    database_->require_unlocked("start tracking changes");
    only_with = only;
    slots_.cover(database_->entities().extent());
    for (const Term& term : query.terms())
        if (std::ranges::count(observed_, term.component) == 0) observed_.push_back(term.component);
    for (Component* component : observed_) database_->observe(*component, *this);
    for (Component* component : written_) {
        component->logs.push_back(&slots_);
        note_logs(*component);
        if (component->sparse) component->sparse->values.watch(slots_);
    }
    for (Table* table : database_->tables().subspan(1)) table_created(*table);
    WriteLogs::of(*database_).all.push_back(this);
    database_->invalidate(); // queries keep whether they are watched
}

WriteLog::~WriteLog() {
    if (!database_) return;
    std::erase(WriteLogs::of(*database_).all, this);
    for (Component* component : observed_) database_->unobserve(*component, *this);
    for (Component* component : written_) {
        std::erase(component->logs, &slots_);
        note_logs(*component);
        if (component->sparse) component->sparse->values.unwatch(slots_);
    }
    for (const auto& [table, column] : columns_) {
        column->unwatch(slots_);
        table->watched = std::ranges::any_of(table->columns(), &Column::watched);
    }
    database_->invalidate();
}

void WriteLog::table_created(Table& table) {
    if (!query_->can_match(table)) return;
    for (const Component* component : written_) {
        Column* const column = component->column_in(table.id());
        if (!column) continue;
        column->watch(slots_);
        table.watched = true;
        columns_.emplace_back(&table, column);
    }
}

void WriteLog::tables_arranged() {
    std::erase_if(columns_, [](const auto& watched) { return watched.first->id() == 0; });
}

void WriteLog::save(LogImage& image) {
    for (const auto& [table, column] : columns_) column->settle(table->entities(), &slots_);
    const std::vector<std::uint64_t>& words = slots_.words();
    const auto last = std::find_if(words.rbegin(), words.rend(), [](std::uint64_t word) { return word != 0; });
    image.marked.assign(words.begin(), last.base());
}

void WriteLog::after_restore(const LogImage* image, bool /*foreign*/) {
    slots_.cover(database_->entities().extent());
    if (image)
        slots_.mark_words(image->marked);
    else
        mark_all();
}

void WriteLog::mark_all() {
    const std::uint32_t extent = database_->entities().extent();
    std::vector<std::uint64_t> words(extent / 64, ~std::uint64_t{0});
    words.push_back((std::uint64_t{1} << extent % 64) - 1);
    slots_.mark_words(words);
}

bool WriteLog::is_marked(Entity entity) {
    const std::vector<std::uint64_t>& words = slots_.words();
    const std::uint32_t slot = entity.index();
    if (slot / 64 < words.size() && (words[slot / 64] >> slot % 64 & 1) != 0) return true;
    const Record where = *database_->record(entity);
    return std::ranges::any_of(columns_, [&](const auto& watched) {
        return watched.first->id() == where.table && where.row < watched.second->rows_kept_for(slots_);
    });
}

bool WriteLog::watches(const Component& component) const {
    return std::ranges::count(written_, &component) != 0;
}

std::size_t WriteLog::rows_written() const {
    std::size_t rows = 0;
    for (const auto& [table, column] : columns_) rows += column->rows_kept_for(slots_);
    return rows;
}

void WriteLog::forget() {
    for (const auto& [table, column] : columns_) column->forget(slots_);
    slots_.drain([](std::uint32_t) {});
}

} // namespace orrery::detail
