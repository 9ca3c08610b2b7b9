#include "shell/controls_help.hpp"

#include "shell/dialog.hpp"
#include "widgets/widgets.hpp"

namespace orrery::editor {
namespace {

void help_table(const char* title, std::initializer_list<std::pair<const char*, const char*>> rows) {
    heading(title);
    for (const auto& [keys, effect] : rows) {
        label(keys, color::accent);
        ImGui::SameLine(px(230));
        label(effect);
    }
}

} // namespace

void draw_controls_help(bool& open) {
    const Dialog dialog("controls", open, 600);
    if (!dialog) return;
    dialog.title("The viewport's controls");
    help_table("Selecting", {{"Click", "Select; again, what is behind it"},
                             {"Shift or Ctrl + click", "Add to the selection, or take out"},
                             {"Drag", "Select in a box, or move what is selected"},
                             {"Right-click", "Add an entity there"}});
    help_table("Changing", {{"Q   W   E   R", "Select, move, rotate, scale"},
                            {"T   Y   G", "Own axes, snapping, grid"},
                            {"Ctrl while dragging", "Snap, or stop snapping"},
                            {"Escape while dragging", "Put it back"},
                            {"Arrows", "Nudge; with Shift, ten times as far"}});
    help_table("Looking", {{"Wheel", "Zoom"},
                           {"Middle drag, Alt + drag", "Pan in 2D, orbit in 3D"},
                           {"Space + drag, Shift + middle", "Pan"},
                           {"Right drag", "Pan in 2D; look in 3D, flying with WASD, Q and E"},
                           {"F   Home", "Frame the selection, or everything"},
                           {"2   3", "The plane, or space"}});
    if (dialog.buttons({{"Close"}})) open = false;
}

} // namespace orrery::editor
