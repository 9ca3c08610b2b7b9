#pragma once

#include "viewport/game_input.hpp"
#include "viewport/markers.hpp"
#include "viewport/pane/pointer.hpp"
#include "viewport/preview_picture.hpp"

#include <imgui.h>

namespace orrery::editor {

/// Shows the scene through the editor's camera, or the game through its own. It draws only what goes over the picture:
/// the renderer puts that beneath, where `shot` says.
class ViewportPane {
public:
    struct Shot {
        /// Null if the last picture will do.
        const FramePacket* packet = nullptr;
        ImVec2 corner, size;
    };

    ViewportPane(ViewportSettings& settings, Cameras& cameras) : settings_(settings), cameras_(cameras) {}

    /// Before the frame's panes, whether or not this one is seen.
    void update(Context& context);
    void draw(Context& context);
    /// After all the panes. It has no size unless this one was drawn.
    Shot shot(Context& context);
    /// The window's events, whose pixel is so many of ImGui's.
    void feed(Context& context, std::span<const InputEvent> events, float pixel);

    /// Frames the whole scene, in the plane or in space as suits it.
    void look_afresh();
    bool flat() const { return camera_.flat; }
    /// Whether the game has the keyboard.
    bool playing() const { return playing_; }
    /// Where a menu of the shell puts a new entity: in the middle of the view.
    Vec3 middle(Context& context) const;

private:
    /// All that a picture follows from.
    struct Subject {
        std::uint64_t generation = 0, revision = 0;
        Lens lens;
        PictureAids aids;

        bool operator==(const Subject&) const = default;
    };

    void first_look(Context& context);
    void follow_selection(Context& context);
    void toolbar(Context& context);
    void snap_menu();
    void tool_keys(Context& context);
    void nudge(Context& context, Vec2 way);
    void frame(Context& context, bool everything);
    void place_picture(Context& context, ImVec2 corner, ImVec2 size);
    void edit(Context& context);
    void context_menu(Context& context, Vec2 mouse);
    Vec3 spot(Context& context, Vec2 pixel) const;

    ViewportSettings& settings_;
    Cameras& cameras_;
    EditorCamera camera_;
    Pointer pointer_;
    GameInput game_input_;

    /// The file that the camera was set up for.
    std::optional<std::filesystem::path> file_;
    bool needs_first_look_ = true;
    std::uint64_t generation_ = 0;
    /// The selection that the camera has last followed between the plane and space.
    Handle followed_;
    std::optional<std::pair<std::uint64_t, std::uint64_t>> markers_of_;
    std::vector<Marker> markers_;

    /// Of this frame.
    Lens lens_;
    ImVec2 corner_;
    bool drawn_ = false, pointed_at_ = false;
    float game_scale_ = 1;
    std::optional<Subject> shown_;
    std::string failure_;
    bool playing_ = false, was_running_ = false;
    /// Whether the right button has done nothing else since it went down.
    bool may_open_menu_ = false;
    Vec3 menu_spot_{0, 0, 0};
};

} // namespace orrery::editor
