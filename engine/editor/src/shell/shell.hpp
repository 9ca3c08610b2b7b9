#pragma once

#include "shell/file_dialog.hpp"
#include "shell/panes.hpp"
#include "shell/preferences.hpp"
#include "shell/status_bar.hpp"
#include "viewport/pane/viewport_pane.hpp"

namespace orrery::editor {

/// All that is in the editor's window. It needs an ImGui context, and neither a window nor a renderer.
class Shell {
public:
    Shell(Context& context, Preferences& preferences);

    /// Between ImGui's NewFrame and Render.
    void draw();
    /// As the window's close button does.
    void ask_to_quit();

    bool finished() const { return flow_.finished(); }
    std::string title() const;
    ViewportPane& viewport() { return viewport_; }

private:
    struct Command {
        std::string text;
        const char* icon;
        ImGuiKeyChord keys;
        std::function<void()> run;
        bool enabled = true;
        bool checked = false;
        /// Whether a line comes before it.
        bool apart = false;
    };
    using Commands = std::vector<Command>;

    Commands file_commands();
    Commands edit_commands();
    Commands view_commands();
    void menu_bar();
    void menu_items(const Commands& commands);
    void recent_menu();
    void shortcuts();
    void top_middle(float height);
    void guarded(const std::function<void()>& draw);
    void follow_document();
    void follow_steps();
    /// Does it once a field that is being typed in has handed its text over.
    void soon(std::function<void()> action);

    Context& context_;
    Preferences& preferences_;
    FileFlow flow_;
    FileDialog file_dialog_;
    ViewportPane viewport_;
    Panes panes_;
    StatusBar status_bar_;
    std::vector<std::pair<int, std::function<void()>>> due_;
    std::filesystem::path noted_file_;
    std::optional<std::uint64_t> stepped_game_;
    bool help_open_ = false, was_running_ = false, was_recovering_ = false;
    float menus_end_ = 0;
};

} // namespace orrery::editor
