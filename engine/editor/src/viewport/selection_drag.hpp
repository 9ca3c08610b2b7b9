#pragma once

#include "document/handle.hpp"
#include "viewport/gizmo_drag.hpp"

namespace orrery::editor {

class Context;

/// The handles for the selection; none if nothing in it has a place. With `local` they turn with its last entity,
/// as those that scale always do.
std::optional<Gizmo> gizmo_for(Context& context, Tool tool, bool local, bool flat);

/// Moves the selection, as one step of the history that lasts as long as this does.
class SelectionDrag {
public:
    SelectionDrag(Context& context, const Gizmo& gizmo, bool flat);
    SelectionDrag(const SelectionDrag&) = delete;
    ~SelectionDrag();

    /// From where each was at the start.
    void apply(const Motion& motion);
    /// Puts all back, and leaves no step in the history.
    void cancel();

private:
    struct Held {
        Handle handle;
        Transform start, last;
        Mat4 parent;
        bool is_ui = false;
    };

    Context& context_;
    Gizmo gizmo_;
    std::vector<Held> held_;
};

} // namespace orrery::editor
