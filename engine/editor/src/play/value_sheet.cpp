#include "play/value_sheet.hpp"

#include <orrery/reflect/hash.hpp>

#include <algorithm>

namespace orrery::editor {
namespace {

/// How many of the changed rows decide which columns come first. With more than that, no column is left out.
constexpr std::size_t rows_sampled = 256;

/// Unlike ==, it has NaN equal itself.
bool looks_the_same(const reflect::Value& a, const reflect::Value& b) {
    reflect::Hasher first, second;
    first.add_value(a);
    second.add_value(b);
    return first.value() == second.value();
}

/// One row of one part.
struct ShownPair {
    ShownPair(const World& world, const ValueSheet::Part& part, std::size_t row)
        : had(part.before.at(row) != nullptr),
          has(part.after.at(row) != nullptr),
          changed(part.before.differs(row, part.after.at(row))) {
        if (has) after = part.component.shown(world, part.after.at(row));
        if (had && changed) before = part.component.shown(world, part.before.at(row));
    }

    bool field_changed(std::string_view field) const {
        return changed && (had != has || !looks_the_same(before[field], after[field]));
    }

    bool had, has, changed;
    reflect::Value before, after;
};

ValueSheet::Cell field_cell(const ShownPair& pair, std::string_view field) {
    ValueSheet::Cell cell{pair.has ? brief_text(pair.after[field]) : "–"};
    if (pair.field_changed(field)) cell.before = pair.had ? brief_text(pair.before[field]) : "–";
    return cell;
}

ValueSheet::Cell whole_cell(const ShownPair& pair, bool typed) {
    const auto text = [typed](bool present, const reflect::Value& value) -> std::string {
        return !present ? "–" : typed ? brief_text(value) : "present";
    };
    ValueSheet::Cell cell{text(pair.has, pair.after)};
    if (pair.changed) cell.before = text(pair.had, pair.before);
    return cell;
}

} // namespace

ValueSheet::ValueSheet(const World& world, std::vector<Entity> entities, std::vector<Part> parts, Fields fields)
    : entities_(std::move(entities)), parts_(std::move(parts)) {
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        std::vector<std::size_t> changed;
        for (std::size_t row = 0; row < entities_.size(); ++row)
            if (parts_[part].before.differs(row, parts_[part].after.at(row))) changed.push_back(row);
        add_columns(world, part, changed);
        std::vector<std::size_t> both;
        std::ranges::set_union(changed_rows_, changed, std::back_inserter(both));
        changed_rows_ = std::move(both);
    }
    if (fields == Fields::Changed && changed_rows_.size() <= rows_sampled)
        std::erase_if(columns_, [](const Column& column) { return !column.changed; });
    std::ranges::stable_partition(columns_, &Column::changed);
}

void ValueSheet::add_columns(const World& world, std::size_t part, std::span<const std::size_t> changed) {
    const Part& values = parts_[part];
    std::vector<std::size_t> sample(std::from_range, changed.first(std::min(changed.size(), rows_sampled)));
    for (std::size_t row = 0; row < entities_.size() && sample.empty(); ++row)
        if (values.after.at(row)) sample.push_back(row);
    if (sample.empty()) return;

    std::vector<Column> own;
    for (const std::size_t row : sample) {
        const ShownPair pair(world, values, row);
        for (const reflect::Value* const value : {&pair.after, &pair.before}) {
            if (!value->is_object()) continue;
            for (const reflect::Member& member : value->members()) {
                auto column = std::ranges::find(own, member.key, &Column::field);
                if (column == own.end())
                    column = own.insert(column, {part, member.key, values.component.key + '.' + member.key});
                column->changed = column->changed || pair.field_changed(member.key);
            }
        }
    }
    const bool hidden = !own.empty() && !changed.empty() && std::ranges::none_of(own, &Column::changed);
    if (own.empty() || hidden)
        own.push_back({part, "", values.component.key + (hidden ? " (hidden state)" : ""), !changed.empty()});
    columns_.append_range(own);
}

std::vector<ValueSheet::Cell> ValueSheet::row(const World& world, std::size_t index) const {
    std::vector<ShownPair> pairs;
    pairs.reserve(parts_.size());
    for (const Part& part : parts_) pairs.emplace_back(world, part, index);
    std::vector<Cell> cells;
    cells.reserve(columns_.size());
    for (const Column& column : columns_)
        cells.push_back(column.field.empty() ? whole_cell(pairs[column.part], parts_[column.part].component.type)
                                             : field_cell(pairs[column.part], column.field));
    return cells;
}

} // namespace orrery::editor
