#pragma once

#include <orrery/reflect/fwd.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace orrery {

// clang-format off
/// Keys go by their place on a US keyboard. Mouse and gamepad buttons are keys too, the latter as on an Xbox pad.
enum class Key : std::uint8_t {
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15, F16, F17, F18, F19, F20, F21, F22, F23, F24,
    Space, Tab, Escape, Enter, Up, Down, Left, Right,
    Backspace, Insert, Delete, Home, End, PageUp, PageDown,
    LeftShift, RightShift, LeftControl, RightControl, LeftAlt, RightAlt, LeftSuper, RightSuper,
    CapsLock, NumLock, ScrollLock, PrintScreen, Pause, Menu,
    Grave, Minus, Equal, LeftBracket, RightBracket, Backslash, Semicolon, Apostrophe, Comma, Period, Slash,
    IsoBackslash, ///< between the left Shift and Z on European keyboards
    Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
    NumpadDecimal, NumpadDivide, NumpadMultiply, NumpadSubtract, NumpadAdd, NumpadEnter, NumpadEqual,
    MouseLeft, MouseRight, MouseMiddle, MouseBack, MouseForward,
    PadA, PadB, PadX, PadY, PadLeftBumper, PadRightBumper, PadBack, PadStart, PadGuide, PadLeftStick, PadRightStick,
    PadUp, PadRight, PadDown, PadLeft,
    PadLeftTrigger, PadRightTrigger, ///< down while the axis is pulled more than half way
};
// clang-format on

enum class PadAxis : std::uint8_t { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger };

inline constexpr std::size_t key_count = static_cast<std::size_t>(Key::PadRightTrigger) + 1;
inline constexpr std::size_t pad_axis_count = static_cast<std::size_t>(PadAxis::RightTrigger) + 1;

/// What files call each, in the enum's order: the enumerator's name, or for a digit the digit.
std::span<const std::string_view> key_names();
std::span<const std::string_view> pad_axis_names();

/// By name, in any case. Keys also answer to common other names, such as `Esc`, `Ctrl` and `ArrowUp`.
std::optional<Key> find_key(std::string_view name);
std::optional<PadAxis> find_pad_axis(std::string_view name);

void describe(reflect::Describe<Key>& type);

} // namespace orrery
