#pragma once

#include <orrery/scene/diagnostic.hpp>

#include <filesystem>

namespace orrery {

class App;

struct [[nodiscard]] SaveResult {
    /// An error for each value that would not load again, and a warning for each component that is not registered.
    Diagnostics diagnostics;
    /// The scene file's content; empty after an error.
    std::string text;

    explicit operator bool() const { return !has_errors(diagnostics); }
};

/// The world's entities as a scene file, kept keys included: by rising slot, but with siblings in their own order.
/// Time and resources are not part of one.
SaveResult save_scene(const App& app);
/// The same, written to a file. After an error the file is as it was.
SaveResult save_scene(const App& app, const std::filesystem::path& path);

/// The frame, time, hash, entities and registered resources as JSON. Equal states give equal bytes.
std::string dump(const App& app);

} // namespace orrery
