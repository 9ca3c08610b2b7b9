#pragma once

#include <cstdint>

namespace orrery {

class App;

// clang-format off
/// Keys go by their place on a US keyboard. Mouse and gamepad buttons are keys too.
enum class Key : std::uint8_t {
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    Space, Tab, Escape, Enter, Up, Down, Left, Right,
    MouseLeft, MouseRight, MouseMiddle,
    PadA, PadB, PadX, PadY,
};
// clang-format on

enum class PadAxis : std::uint8_t { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger };

struct Offset {
    float x = 0, y = 0;
};

/// The resource `input`: what the player is doing. Edges and movements are those since the last frame; in FixedUpdate,
/// those since the last step, so that each is seen once there too.
class Input {
public:
    bool down(Key key) const;
    bool pressed(Key key) const;
    bool released(Key key) const;
    /// In pixels, with y down.
    Offset mouse_delta() const;
    /// Notches, with up positive.
    float scroll() const;
    /// From -1 to 1 with y down, or for a trigger from 0 to 1. Inside the dead zone it is 0.
    float axis(PadAxis axis) const;
};

/// What a device or an input script reports.
struct InputEvent {
    static InputEvent key_down(Key key);
    static InputEvent key_up(Key key);
    static InputEvent mouse_move(float x, float y);
    static InputEvent scroll(float notches);
    static InputEvent pad_axis(PadAxis axis, float value);
};

/// A module that gives the world its Input.
void input(App& app);
/// Takes effect before the next frame's first system.
void send_input(App& app, const InputEvent& event);

} // namespace orrery
