#pragma once

#include <orrery/app/key.hpp>
#include <orrery/app/screen_size.hpp>

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <vector>

namespace orrery {

class App;
class World;

/// A place or a movement on the screen.
struct Offset {
    float x = 0, y = 0;

    friend bool operator==(Offset, Offset) = default;
};

/// The event `input`: what a device or an input script reports. It is plain data: the same events before the same
/// frames give the same run. It comes through the inbox; see send_input.
struct InputEvent {
    enum class Kind : std::uint8_t {
        KeyDown,
        KeyUp,
        MouseMove,
        MousePosition,
        Scroll,
        Axis,
        FocusGained,
        FocusLost,
        Resize
    };

    Kind kind = Kind::KeyDown;
    Key key = Key::A;
    PadAxis axis = PadAxis::LeftX;
    float x = 0; ///< also an axis's value
    float y = 0; ///< also the notches of a scroll

    static InputEvent key_down(Key key) { return {.kind = Kind::KeyDown, .key = key}; }
    static InputEvent key_up(Key key) { return {.kind = Kind::KeyUp, .key = key}; }
    /// The mouse moved by so much. The cursor need not have: it may be locked.
    static InputEvent mouse_move(float x, float y) { return {.kind = Kind::MouseMove, .x = x, .y = y}; }
    static InputEvent mouse_position(float x, float y) { return {.kind = Kind::MousePosition, .x = x, .y = y}; }
    static InputEvent scroll(float notches) { return {.kind = Kind::Scroll, .y = notches}; }
    /// Before the dead zone.
    static InputEvent pad_axis(PadAxis axis, float value) { return {.kind = Kind::Axis, .axis = axis, .x = value}; }
    /// Losing it releases every key and centres every axis.
    static InputEvent focus(bool gained) { return {.kind = gained ? Kind::FocusGained : Kind::FocusLost}; }
    static InputEvent resize(ScreenSize size) {
        return {.kind = Kind::Resize, .x = static_cast<float>(size.width), .y = static_cast<float>(size.height)};
    }

    friend bool operator==(const InputEvent&, const InputEvent&) = default;
};

/// The resource `input`: what the player is doing. Edges and movements are those since the last frame; in FixedUpdate,
/// those since the last step, so that each is seen once there too. It is in snapshots, with the keys that are held
/// and the bindings, but not in the dump or the hash.
class Input {
public:
    explicit Input(const World& world) : world_(&world) {}

    bool down(Key key) const { return down_[static_cast<std::size_t>(key)]; }
    /// A tap between two frames is both pressed and released, and not down.
    bool pressed(Key key) const { return recent().pressed[static_cast<std::size_t>(key)]; }
    bool released(Key key) const { return recent().released[static_cast<std::size_t>(key)]; }

    /// An action is down while any of its keys is: the first presses it, and the last releases it.
    /// These throw Error for a name that was never bound.
    bool down(std::string_view action) const;
    bool pressed(std::string_view action) const;
    bool released(std::string_view action) const;

    /// In pixels, with y down.
    Offset mouse_delta() const { return recent().mouse; }
    /// In pixels from the window's top left.
    Offset mouse_position() const { return mouse_position_; }
    /// Notches, with up positive.
    float scroll() const { return recent().scroll; }
    /// From -1 to 1 with y down, or for a trigger from 0 to 1. Inside the dead zone it is 0, and it rises from there.
    float axis(PadAxis axis) const;
    /// Whether the window has the keyboard. With no window, true.
    bool focused() const { return focused_; }
    /// The window's, or the one that a run without a window was given. Empty until told: use the project's then.
    std::optional<ScreenSize> screen_size() const { return screen_size_; }
    /// What InputEvent::resize does, but at once, so that the systems that run after a load see it.
    /// Throws Error unless each side is from 1 to max_screen_side.
    void set_screen_size(ScreenSize size);

    /// Gives the action these keys, in place of any that it had. That is no press and no release.
    void bind(std::string_view action, std::vector<Key> keys);
    bool has_action(std::string_view action) const;
    std::span<const Key> keys_of(std::string_view action) const;

    /// The share of a stick's or a trigger's travel that is ignored: 0.15 at first. Throws Error unless 0 <= it < 1.
    void set_dead_zone(float share);
    float dead_zone() const { return dead_zone_; }

    /// A copy in which nothing is held, and nothing has been pressed or has moved.
    Input at_rest() const;

private:
    friend void input(App& app);

    using Keys = std::bitset<key_count>;

    /// What one frame or one step gets to see. They lapse as the clock moves on, so an idle frame clears nothing.
    struct Changes {
        std::uint64_t due = 0; ///< the number of that frame or step
        Keys pressed, released;
        std::vector<std::size_t> actions_pressed, actions_released;
        Offset mouse;
        float scroll = 0;

        void collect_for(std::uint64_t number);
    };
    struct Action {
        std::string name;
        std::vector<Key> keys;
    };

    struct Saved;

    void save(Saved& saved) const;
    void restore(const Saved& saved);
    const Changes& recent() const;
    std::size_t place_of(std::string_view action) const;
    void apply(const InputEvent& event);
    void set_key(Key key, bool is_down);
    void set_axis(PadAxis axis, float value);

    const World* world_;
    Keys down_;
    std::array<float, pad_axis_count> axes_{};
    Offset mouse_position_;
    std::optional<ScreenSize> screen_size_;
    bool focused_ = true;
    float dead_zone_ = 0.15F;
    std::vector<Action> actions_;
    Changes frame_, step_;
};

/// A module that gives the world its Input. It adds no system.
void input(App& app);
/// Takes effect before the next frame's first system, in the order of sending. Throws Error for a number that is not
/// finite, a value that its enum lacks, or an App without the module.
void send_input(App& app, const InputEvent& event);

} // namespace orrery
