#pragma once

#include "console.hpp"
#include "document/document.hpp"
#include "selection.hpp"

#include <chrono>
#include <functional>

namespace orrery {
class App;
}

namespace orrery::editor {

class Instance;
class PlaySession;
class Preview;
class Recovery;

/// A field of a component of the entity that the Inspector shows.
struct FieldPlace {
    Entity entity;
    std::string_view component;
    /// Dotted, from the component; empty for the component as a whole.
    std::string_view path;
};

/// What every pane works on. It knows nothing of ImGui.
class Context {
public:
    /// `game` is the module that each App imports. Unsaved work is kept in `recovery_folder`, unless that is empty.
    /// For `path`, see Document. Bad content never throws: it is in `problems`.
    Context(void (*game)(App&), const std::filesystem::path& path, std::filesystem::path recovery_folder = {});
    ~Context();

    Document& document() { return *document_; }
    const Document& document() const { return *document_; }
    Selection& selection() { return selection_; }
    Console& console() { return console_; }
    PlaySession& play() { return *play_; }

    /// Once a frame, before the panes: brings the preview up to date, collects the log, drops from the selection what
    /// is gone, keeps unsaved work safe, and follows files that changed on disk. True if there is something new to
    /// draw.
    bool update();

    // Files. None of these asks: that is for the shell, which reads Document::modified first.

    /// Stops the game and puts another document in this one's place, dropping its unsaved work.
    void open(const std::filesystem::path& path);
    /// Each reports to the console, and is false after an error.
    bool save(Document::Overwrite overwrite = Document::Overwrite::No);
    bool save_as(const std::filesystem::path& file);
    /// Reads the files again, and the assets and prefabs too, dropping unsaved work.
    void revert();
    /// Reads assets, prefabs and packages again, and keeps the document.
    void refresh();
    /// Set by a pane that wants a file opened. The shell takes it, asks about unsaved work, and calls `open`.
    std::filesystem::path wants_open;

    /// Whether an editor ended without saving its work on this file. It waits for one of the next two.
    bool can_recover() const;
    void recover();
    void discard_recovery();
    /// Writes unsaved work to the recovery folder now. Call it before what might end the process.
    void keep_safe();
    /// Call it when the user leaves on purpose. Otherwise unsaved work is offered again the next time.
    void abandon();

    // The world that is shown

    /// The running game's, or the preview if there is none or it is busy. Do not keep it past the frame.
    App& app();
    /// Changes whenever `app` becomes another App.
    std::uint64_t app_generation() const;
    /// Changes whenever the document or the world that is shown may have.
    std::uint64_t revision() const;
    /// Null if the world that is shown has no such entity now.
    Entity entity_of(Handle handle) const;
    /// In the preview, what a map spawned gives the map.
    Handle handle_of(Entity entity) const;
    /// Its name, or else a few words that tell it from others.
    std::string label_of(Handle handle) const;
    /// The world that stands for the document, whether or not a game runs.
    const Preview& preview() const { return *preview_; }
    /// What is wrong with the document as it is now.
    const std::vector<Message>& problems() const;

    /// Gives the play session a fresh App with the document as it is, saved or not. False after an error, which goes to
    /// the console.
    bool start_playing(bool paused = false);
    /// Whether a game, paused or not, has the place of the preview. Edits then go to its world, and leave the document
    /// alone.
    bool has_game() const;
    /// Called inside the Inspector's menu of a field while a game runs, to add items to it.
    std::function<void(const FieldPlace&)> field_menu;
    /// Set by a pane that wants the viewport to frame the selection. The viewport clears it.
    bool wants_framing = false;

private:
    void start_with(const std::filesystem::path& path);
    const App& shown() const;
    const Instance& bindings() const;
    Handle subject_of(std::string_view message) const;
    bool follow_disk();
    bool report(const std::expected<void, Diagnostic>& saved);

    void (*game_)(App&);
    std::filesystem::path recovery_folder_;
    Console console_;
    Selection selection_;
    std::unique_ptr<Document> document_;
    std::unique_ptr<Preview> preview_;
    std::unique_ptr<Recovery> recovery_;
    /// Which entity of the game is which node. The play session has its App.
    std::unique_ptr<Instance> played_;
    /// The generations of the previews that are gone.
    std::uint64_t generation_ = 0;
    std::chrono::steady_clock::time_point next_look_;
    bool told_of_disk_ = false;
    // Last, so that it goes first.
    std::unique_ptr<PlaySession> play_;
};

} // namespace orrery::editor
