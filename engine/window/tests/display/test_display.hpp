#pragma once

#include "child.hpp"

#include <cstdint>

struct xcb_connection_t;

/// What a window shows.
struct Shown {
    struct Pixel {
        int red, green, blue;
    };

    int width = 0, height = 0;
    std::vector<Pixel> pixels; ///< rows from the top

    int count(const std::function<bool(Pixel)>& wanted) const;
};

/// An Xvfb of a test's own, on a free display, which is this process's DISPLAY while it lasts. It has no window
/// manager, so this does what one would.
class TestDisplay {
public:
    using Id = std::uint32_t;

    /// Whether Xvfb and xdotool are installed.
    static bool available();

    explicit TestDisplay(int width = 800, int height = 600);
    TestDisplay(const TestDisplay&) = delete;
    ~TestDisplay();

    /// Runs xdotool to its end, and throws if it fails. Each space starts an argument.
    std::string xdotool(const std::string& arguments) const;

    /// The visible window of that title, or 0.
    Id find(const std::string& title) const;
    /// Empty if the window is gone or changed size meanwhile.
    Shown look_at(Id window) const;
    /// As a click on its close button would.
    void ask_to_close(Id window) const;
    void minimise(Id window, bool minimised) const;
    /// With 0, no window gets the keyboard.
    void focus(Id window) const;
    /// For the programs that connect later. 96 is a scale of 1.
    void set_dots_per_inch(int dots) const;

private:
    std::uint32_t atom(const std::string& name) const;
    Id root() const;
    /// Returns once the server has done all that was asked.
    void sync() const;

    Child server_;
    xcb_connection_t* connection_ = nullptr;
    std::optional<std::string> former_display_;
};
