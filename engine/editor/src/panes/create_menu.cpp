#include "panes/create_menu.hpp"

#include "panes/presets.hpp"
#include "widgets/widgets.hpp"

#include <ranges>

namespace orrery::editor {

void create_menu(Context& context, Vec3 at, Handle parent, std::optional<bool> flat) {
    const auto alike = [](const Preset& a, const Preset& b) { return a.group == b.group; };
    for (const auto group : presets() | std::views::chunk_by(alike)) {
        const Preset& first = group.front();
        if (!first.group.empty() && !begin_submenu(first.icon, first.group)) continue;
        const bool fits = !flat || first.group.empty() || *flat == (first.group == "2D");
        for (const Preset& preset : group)
            if (menu_item(preset.icon, preset.name)) create_preset(context, preset, fits ? at : Vec3(0), parent);
        if (!first.group.empty()) ImGui::EndMenu();
    }
}

} // namespace orrery::editor
