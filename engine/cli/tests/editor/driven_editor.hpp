#pragma once

#include "scratch.hpp"
#include "test_display.hpp"

#include <map>

/// `orrery edit` on a display of its own, worked with real clicks and keys. Widgets are found by the names that the
/// editor writes to ORRERY_EDITOR_MARKS. Each action returns once the editor has dealt with it, and throws if it cannot
/// be done.
class DrivenEditor {
public:
    /// Each of `variables` is `NAME=VALUE`.
    explicit DrivenEditor(const std::filesystem::path& path, std::vector<std::string> variables = {});

    /// `across` is where in the widget's width, from 0 to 1.
    void click(const std::string& name, double across = 0.5);
    void right_click(const std::string& name);
    /// As xdotool spells them: `ctrl+z`, `F5`.
    void press(const std::string& keys);
    void type(const std::string& text);
    /// Puts the text in place of a number's or a text field's.
    void fill(const std::string& name, const std::string& text);

    bool shows(const std::string& name);
    /// The rest of the first name that begins so, or nothing.
    std::string shown_after(const std::string& prefix);
    /// Whether the window comes to have that title.
    bool gets_title(const std::string& title);
    /// Closes the window as a user would. The editor may stay, to ask about unsaved work.
    void close();
    Child& program() { return program_; }

private:
    struct Box {
        double left = 0, top = 0, width = 0, height = 0;
    };

    void read_marks();
    void point_at(const std::string& name, double across);
    void act(const std::string& arguments);
    [[noreturn]] void fail(const std::string& problem);

    Scratch home_;
    TestDisplay display_;
    Child program_;
    TestDisplay::Id window_ = 0;
    std::map<std::string, Box> marks_;
    int nudge_ = 1;
};
