#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

namespace orrery::editor {

/// A modal window in the middle, for a scope. Make it in every frame, whether or not it is wanted.
class Dialog {
public:
    struct Button {
        std::string_view text;
        bool enabled = true;
    };

    Dialog(const char* name, bool wanted, float width);
    Dialog(const Dialog&) = delete;
    ~Dialog();

    explicit operator bool() const { return open_; }
    void title(std::string_view text) const;
    /// A row at the right, with the marks `dialog/TEXT`. Gives the place of the one that is pressed. Enter presses the
    /// first, and Escape one that says Cancel or Close.
    std::optional<int> buttons(std::initializer_list<Button> row) const;

private:
    bool open_;
};

} // namespace orrery::editor
