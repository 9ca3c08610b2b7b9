#pragma once

#include <orrery/app/input.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <filesystem>

namespace orrery {

class JsonDocument;

/// Input that was written down beforehand, and is played as a device would give it.
class InputScript {
public:
    struct Entry {
        std::uint64_t frame = 1; ///< the one before which it takes effect, counted from 1
        InputEvent event;

        friend bool operator==(const Entry&, const Entry&) = default;
    };

    InputScript() = default;
    /// In any order. Those of one frame keep theirs.
    explicit InputScript(std::vector<Entry> entries);

    /// Sends what is due by the world's next frame and has not been sent. Call it between frames.
    void play(App& app);
    /// After a restore: goes on from the world's frame, passing over the entries up to it, which have had their effect.
    void resume(const App& app);
    /// In the order in which they are sent.
    std::span<const Entry> entries() const { return entries_; }

private:
    std::vector<Entry> entries_;
    std::size_t sent_ = 0;
    Offset cursor_{}; ///< where the script has put it
};

/// Reads a script, adding every problem to `diagnostics`. With an error among them, the script is empty.
InputScript read_input_script(const std::filesystem::path& file, Diagnostics& diagnostics);
InputScript read_input_script(const JsonDocument& document, Diagnostics& diagnostics);

} // namespace orrery
