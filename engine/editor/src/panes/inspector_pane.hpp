#pragma once

#include "editing/components.hpp"
#include "inspector/component_menu.hpp"
#include "inspector/gesture.hpp"
#include "inspector/json_dialog.hpp"

namespace orrery::editor {

/// The components of the selection. It shows those of the entity that was picked last, and an edit goes to every
/// selected entity that has the component.
class InspectorPane {
public:
    void draw(Context& context);

private:
    void follow_selection(Context& context);
    void draw_entity(Context& context);
    void draw_title(Context& context);
    void draw_component(Context& context, const ShownComponent& component);
    bool draw_header(Context& context, const ShownComponent& component);
    void component_menu(Context& context, const ShownComponent& component);
    void extend_menu(Context& context, std::string_view key, std::string_view path);
    /// As one step, and keeps the first refusal to show.
    void for_each_shown(Context& context, std::string_view label, std::string_view key,
                        const std::function<Outcome(Handle)>& change);

    std::vector<Handle> handles_;
    std::vector<ShownComponent> components_;
    std::uint64_t selection_revision_ = UINT64_MAX, revision_ = UINT64_MAX;
    /// Frames for which the old selection is still shown, so that what was being typed reaches it.
    int lingering_ = 0;
    Gesture gesture_;
    ComponentMenu menu_;
    JsonDialog json_dialog_;
    /// The menu that was last open on a running game.
    ImGuiID field_menu_ = 0;
    std::set<std::string> folded_;
    std::string refused_key_, refusal_;
    /// The component to scroll to once it is there.
    std::string wanted_key_;
};

} // namespace orrery::editor
