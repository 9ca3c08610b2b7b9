#include "debug/sheet_view.hpp"

#include "context.hpp"
#include "debug/debug_widgets.hpp"
#include "editing/words.hpp"
#include "widgets/widgets.hpp"

#include <orrery/app/app.hpp>

#include <algorithm>
#include <format>

namespace orrery::editor {
namespace {

std::string sheet_name(const ValueSheet& sheet) {
    if (sheet.call)
        return std::format("Call {}: {}", *sheet.call + 1, counted_text(sheet.entities().size(), "row", "rows"));
    return std::format("{}  {}", sheet.title, sheet.entities().size());
}

void draw_sheet_cell(const ValueSheet::Cell& cell) {
    const WithFont mono(Face::Mono);
    if (!cell.before) return label(cell.text);
    ImGui::TableSetBgColor(ImGuiTableBgTarget_CellBg, color::faded(color::changed, 0.13F));
    label(*cell.before, color::dim);
    ImGui::SameLine(0, px(5));
    label(icon::arrow, color::faint);
    ImGui::SameLine(0, px(5));
    label(cell.text, color::changed);
}

} // namespace

void SheetView::draw(Context& context, std::span<const ValueSheet> sheets, std::uint64_t revision) {
    if (std::exchange(revision_, revision) != revision || chosen_ >= sheets.size()) {
        // Whoever follows one component from step to step stays with it.
        auto best = std::ranges::find(sheets, followed_, &ValueSheet::title);
        if (best == sheets.end())
            best = std::ranges::find_if(sheets, [](const ValueSheet& each) { return !each.changed_rows().empty(); });
        choose(best == sheets.end() ? 0 : static_cast<std::size_t>(best - sheets.begin()));
    }
    if (sheets.size() > 1 || !sheets.front().call) draw_choice(sheets);
    const ValueSheet& sheet = sheets[chosen_];
    if (sheet.call) draw_caption(sheet);
    const WithId id(sheet.title);
    draw_rows(context, sheet);
}

void SheetView::choose(std::size_t sheet) {
    chosen_ = sheet;
    cells_.clear();
}

void SheetView::draw_choice(std::span<const ValueSheet> sheets) {
    const auto pick = [&](std::size_t sheet) {
        choose(sheet);
        followed_ = sheets[sheet].title;
    };
    float room = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - px(4);
    std::size_t shown = 0;
    for (; shown < sheets.size(); ++shown) {
        const std::string name = sheet_name(sheets[shown]);
        room -= text_width(name) + px(24);
        if (shown != 0 && room < 0) break;
        if (shown != 0) ImGui::SameLine(0, px(4));
        const WithId id(static_cast<int>(shown));
        if (text_button("stepper/sheet", name, shown == chosen_)) pick(shown);
        if (marking()) mark("stepper/sheet/" + sheets[shown].title);
    }
    if (shown == sheets.size()) return;
    ImGui::SameLine(0, px(4));
    if (icon_button("stepper/more", icon::more, "More", chosen_ >= shown)) ImGui::OpenPopup("sheets");
    if (!ImGui::BeginPopup("sheets")) return;
    for (; shown < sheets.size(); ++shown) {
        const WithId id(static_cast<int>(shown));
        if (menu_item(nullptr, sheet_name(sheets[shown]), nullptr, true, shown == chosen_)) pick(shown);
    }
    ImGui::EndPopup();
}

void SheetView::draw_caption(const ValueSheet& sheet) {
    const std::size_t changed = sheet.changed_rows().size();
    const WithStyle small(ImGuiStyleVar_FramePadding, ImVec2(0, 0));
    label(counted_text(sheet.entities().size(), "row", "rows") + ',');
    if (marking()) mark(std::format("stepper/rows/{}/changed/{}", sheet.entities().size(), changed));
    ImGui::SameLine(0, px(4));
    label(changed == 0 ? "none changed" : counted_text(changed, "changed", "changed"),
          changed == 0 ? color::dim : color::changed);
    if (changed != 0 && changed != sheet.entities().size()) {
        ImGui::SameLine(0, px(10));
        ImGui::Checkbox("Only those", &only_changed_);
    }
    ImGui::SameLine(0, px(14));
    elided_label(with_icon(icon::table, sheet.title), color::dim);
}

void SheetView::draw_rows(Context& context, const ValueSheet& sheet) {
    const World& world = context.app().world();
    const auto columns = sheet.columns().first(std::min(sheet.columns().size(), most_value_columns));
    if (!ImGui::BeginTable("values", static_cast<int>(columns.size()) + 1, value_table_flags)) return;
    ImGui::TableSetupScrollFreeze(1, 1);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(columns.empty() ? 300 : 110));
    begin_heading_row();
    heading_cell("Entity", color::dim);
    for (const ValueSheet::Column& column : columns)
        heading_cell(column.heading, column.changed ? color::changed : color::dim);

    const bool sifted = only_changed_ && !sheet.changed_rows().empty();
    for_rows_in_sight(sifted ? sheet.changed_rows().size() : sheet.entities().size(), [&](std::size_t line) {
        const std::size_t row = sifted ? sheet.changed_rows()[line] : line;
        const Entity entity = sheet.entities()[row];
        auto cells = cells_.find(row);
        if (cells == cells_.end()) cells = cells_.emplace(row, sheet.row(world, row)).first;
        ImGui::TableNextRow();
        entity_cell(context, entity, sheet.labels.empty() ? entity_label(world, entity) : sheet.labels[row]);
        for (const ValueSheet::Cell& cell : std::span(cells->second).first(columns.size()))
            if (ImGui::TableNextColumn()) draw_sheet_cell(cell);
    });
    ImGui::EndTable();
}

} // namespace orrery::editor
