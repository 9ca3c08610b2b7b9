#include "keys.hpp"

#include <GLFW/glfw3.h>

namespace orrery::window {
namespace {

/// GLFW's codes from `first` to `last` are the keys from `key` on.
struct Run {
    int first, last;
    Key key;
};

constexpr Run runs[] = {
    {GLFW_KEY_A, GLFW_KEY_Z, Key::A},
    {GLFW_KEY_0, GLFW_KEY_9, Key::Digit0},
    {GLFW_KEY_F1, GLFW_KEY_F24, Key::F1},
    {GLFW_KEY_KP_0, GLFW_KEY_KP_EQUAL, Key::Numpad0},
};

// clang-format off
constexpr std::pair<int, Key> singles[] = {
    {GLFW_KEY_SPACE, Key::Space}, {GLFW_KEY_TAB, Key::Tab}, {GLFW_KEY_ESCAPE, Key::Escape}, {GLFW_KEY_ENTER, Key::Enter},
    {GLFW_KEY_UP, Key::Up}, {GLFW_KEY_DOWN, Key::Down}, {GLFW_KEY_LEFT, Key::Left}, {GLFW_KEY_RIGHT, Key::Right},
    {GLFW_KEY_BACKSPACE, Key::Backspace}, {GLFW_KEY_INSERT, Key::Insert}, {GLFW_KEY_DELETE, Key::Delete},
    {GLFW_KEY_HOME, Key::Home}, {GLFW_KEY_END, Key::End},
    {GLFW_KEY_PAGE_UP, Key::PageUp}, {GLFW_KEY_PAGE_DOWN, Key::PageDown},
    {GLFW_KEY_LEFT_SHIFT, Key::LeftShift}, {GLFW_KEY_RIGHT_SHIFT, Key::RightShift},
    {GLFW_KEY_LEFT_CONTROL, Key::LeftControl}, {GLFW_KEY_RIGHT_CONTROL, Key::RightControl},
    {GLFW_KEY_LEFT_ALT, Key::LeftAlt}, {GLFW_KEY_RIGHT_ALT, Key::RightAlt},
    {GLFW_KEY_LEFT_SUPER, Key::LeftSuper}, {GLFW_KEY_RIGHT_SUPER, Key::RightSuper},
    {GLFW_KEY_CAPS_LOCK, Key::CapsLock}, {GLFW_KEY_NUM_LOCK, Key::NumLock}, {GLFW_KEY_SCROLL_LOCK, Key::ScrollLock},
    {GLFW_KEY_PRINT_SCREEN, Key::PrintScreen}, {GLFW_KEY_PAUSE, Key::Pause}, {GLFW_KEY_MENU, Key::Menu},
    {GLFW_KEY_GRAVE_ACCENT, Key::Grave}, {GLFW_KEY_MINUS, Key::Minus}, {GLFW_KEY_EQUAL, Key::Equal},
    {GLFW_KEY_LEFT_BRACKET, Key::LeftBracket}, {GLFW_KEY_RIGHT_BRACKET, Key::RightBracket},
    {GLFW_KEY_BACKSLASH, Key::Backslash}, {GLFW_KEY_SEMICOLON, Key::Semicolon}, {GLFW_KEY_APOSTROPHE, Key::Apostrophe},
    {GLFW_KEY_COMMA, Key::Comma}, {GLFW_KEY_PERIOD, Key::Period}, {GLFW_KEY_SLASH, Key::Slash},
    // One key, which X11 reports as the first and Wayland as the second.
    {GLFW_KEY_WORLD_1, Key::IsoBackslash}, {GLFW_KEY_WORLD_2, Key::IsoBackslash},
};
// clang-format on

std::optional<Key> in_run(const Run& run, int code) {
    if (code < run.first || code > run.last) return {};
    return static_cast<Key>(static_cast<int>(run.key) + code - run.first);
}

} // namespace

std::optional<Key> keyboard_key(int code) {
    for (const Run& run : runs)
        if (const std::optional<Key> key = in_run(run, code)) return key;
    for (const auto& [known, key] : singles)
        if (known == code) return key;
    return {};
}

std::optional<Key> mouse_key(int button) {
    return in_run({GLFW_MOUSE_BUTTON_LEFT, GLFW_MOUSE_BUTTON_5, Key::MouseLeft}, button);
}

} // namespace orrery::window
