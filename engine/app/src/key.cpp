#include <orrery/app/key.hpp>
#include <orrery/reflect/describe.hpp>
#include <orrery/reflect/letter_case.hpp>

namespace orrery {
namespace {

// clang-format off
constexpr std::string_view keys[] = {
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "F13", "F14", "F15", "F16", "F17", "F18", "F19", "F20", "F21", "F22", "F23", "F24",
    "Space", "Tab", "Escape", "Enter", "Up", "Down", "Left", "Right",
    "Backspace", "Insert", "Delete", "Home", "End", "PageUp", "PageDown",
    "LeftShift", "RightShift", "LeftControl", "RightControl", "LeftAlt", "RightAlt", "LeftSuper", "RightSuper",
    "CapsLock", "NumLock", "ScrollLock", "PrintScreen", "Pause", "Menu",
    "Grave", "Minus", "Equal", "LeftBracket", "RightBracket", "Backslash", "Semicolon", "Apostrophe", "Comma", "Period",
    "Slash", "IsoBackslash",
    "Numpad0", "Numpad1", "Numpad2", "Numpad3", "Numpad4", "Numpad5", "Numpad6", "Numpad7", "Numpad8", "Numpad9",
    "NumpadDecimal", "NumpadDivide", "NumpadMultiply", "NumpadSubtract", "NumpadAdd", "NumpadEnter", "NumpadEqual",
    "MouseLeft", "MouseRight", "MouseMiddle", "MouseBack", "MouseForward",
    "PadA", "PadB", "PadX", "PadY", "PadLeftBumper", "PadRightBumper", "PadBack", "PadStart", "PadGuide",
    "PadLeftStick", "PadRightStick", "PadUp", "PadRight", "PadDown", "PadLeft", "PadLeftTrigger", "PadRightTrigger",
};

constexpr std::pair<std::string_view, Key> aliases[] = {
    {"Esc", Key::Escape}, {"Return", Key::Enter}, {"Backquote", Key::Grave}, {"Quote", Key::Apostrophe},
    {"ArrowUp", Key::Up}, {"ArrowDown", Key::Down}, {"ArrowLeft", Key::Left}, {"ArrowRight", Key::Right},
    {"Shift", Key::LeftShift}, {"ShiftLeft", Key::LeftShift}, {"ShiftRight", Key::RightShift},
    {"Control", Key::LeftControl}, {"ControlLeft", Key::LeftControl}, {"ControlRight", Key::RightControl},
    {"Ctrl", Key::LeftControl}, {"LeftCtrl", Key::LeftControl}, {"RightCtrl", Key::RightControl},
    {"Alt", Key::LeftAlt}, {"AltLeft", Key::LeftAlt}, {"AltRight", Key::RightAlt}, {"Super", Key::LeftSuper},
};
// clang-format on

constexpr std::string_view axes[] = {"LeftX", "LeftY", "RightX", "RightY", "LeftTrigger", "RightTrigger"};

static_assert(std::size(keys) == key_count && std::size(axes) == pad_axis_count);

template <class Enum>
std::optional<Enum> find_among(std::span<const std::string_view> names, std::string_view name) {
    for (std::size_t i = 0; i < names.size(); ++i)
        if (reflect::same_in_any_case(names[i], name)) return static_cast<Enum>(i);
    return {};
}

} // namespace

std::span<const std::string_view> key_names() {
    return keys;
}

std::span<const std::string_view> pad_axis_names() {
    return axes;
}

std::optional<Key> find_key(std::string_view name) {
    for (const auto& [alias, key] : aliases)
        if (reflect::same_in_any_case(alias, name)) return key;
    // As the web calls them: KeyW and Digit1.
    for (const std::string_view prefix : {"Key", "Digit"})
        if (name.size() == prefix.size() + 1 && reflect::same_in_any_case(name.substr(0, prefix.size()), prefix))
            name.remove_prefix(prefix.size());
    return find_among<Key>(keys, name);
}

std::optional<PadAxis> find_pad_axis(std::string_view name) {
    return find_among<PadAxis>(axes, name);
}

void describe(reflect::Describe<Key>& type) {
    for (std::size_t i = 0; i < key_count; ++i) type.value(keys[i], static_cast<Key>(i));
}

} // namespace orrery
