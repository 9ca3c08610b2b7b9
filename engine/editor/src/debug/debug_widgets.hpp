// What the panes that look into a game share.
#pragma once

#include <orrery/ecs/entity.hpp>

#include <imgui.h>

#include <span>
#include <string>

namespace orrery::editor {

class Context;

/// For tables of values: they scroll both ways, with the headings and the entities staying in sight.
inline constexpr ImGuiTableFlags value_table_flags =
    ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX |
    ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_SizingFixedFit | ImGuiTableFlags_NoSavedSettings;
/// Beyond these, a table of values leaves columns out.
inline constexpr std::size_t most_value_columns = 200;

/// If the game is busy, fills the pane with a word on that and returns true.
bool show_busy(Context& context);

/// `850 ns`, `12.5 µs`, `3.2 ms`.
std::string duration_text(double seconds);
/// Parted by commas, with the keys that files use.
std::string names_text(std::span<const std::string> names);

void begin_heading_row();
/// The next column's heading, in that row.
void heading_cell(std::string_view text, ImU32 tint);
/// Against the right edge of a table's cell.
void right_label(std::string_view text, ImU32 tint);
/// The first cell of a row, by which the whole row selects its entity.
void entity_cell(Context& context, Entity entity, std::string_view text);

} // namespace orrery::editor
