#pragma once

#include "shell/layout.hpp"
#include "viewport/settings.hpp"

#include <orrery/scene/diagnostic.hpp>

#include <expected>
#include <filesystem>

namespace orrery::editor {

/// What the editor remembers between runs, whatever the project.
struct Preferences {
    static constexpr float least_zoom = 0.7F, most_zoom = 3;
    static constexpr std::size_t most_recent = 10;

    /// Before the display's scaling.
    float window_width = 1600, window_height = 900;
    /// Of the whole interface, on top of the display's scale.
    float zoom = 1;
    Layout layout;
    ViewportSettings viewport;
    /// The latest first.
    std::vector<std::filesystem::path> recent;
    /// Only those of the recent files are written.
    Cameras cameras;

    void note_recent(const std::filesystem::path& file);

    bool operator==(const Preferences&) const = default;
};

/// `orrery/editor.json` in the user's folder of settings; empty if there is no home.
std::filesystem::path preferences_file();
/// What is missing or makes no sense keeps its default.
Preferences read_preferences(const std::filesystem::path& file);
[[nodiscard]] std::expected<void, Diagnostic> write_preferences(const Preferences& preferences,
                                                                const std::filesystem::path& file);

} // namespace orrery::editor
