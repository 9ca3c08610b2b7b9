#pragma once

#include "editing/tree_rows.hpp"

#include <orrery/app/log.hpp>

#include <map>

namespace orrery::editor {

/// The hierarchy of the document, or of the running game. Only the lines in sight are drawn.
class SceneTreePane {
public:
    void draw(Context& context);

private:
    void draw_unreadable(Context& context);
    void draw_rows(Context& context);
    void draw_row(Context& context, std::size_t place);
    void paint_row(Context& context, const TreeRows::Row& row, float indent);
    void draw_name_field(Context& context, float indent);
    void take_drops(Context& context, std::size_t place);
    void draw_menu(Context& context);
    void take_keys(Context& context);
    void click(Context& context, std::size_t place, bool toggles, bool extends);
    void start_renaming(Context& context, Handle handle);

    TreeRows rows_;
    std::string search_;
    /// Where a Shift-click's range starts.
    Handle anchor_;
    Handle renaming_;
    std::string new_name_;
    int renaming_frames_ = 0;
    /// The entity whose menu is open; null for that of the scene.
    Handle menu_for_;
    bool opens_menu_ = false;
    std::uint64_t selection_revision_ = 0, problems_revision_ = UINT64_MAX;
    std::map<Handle, const Message*> problems_;
};

} // namespace orrery::editor
