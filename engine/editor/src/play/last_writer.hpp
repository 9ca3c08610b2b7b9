#pragma once

#include <orrery/replay/history.hpp>

namespace orrery::editor {

/// Who gave a field its value, in words.
struct LastWriter {
    std::string summary;
    /// `old → new` for what changed in it, and who has had it for writing since.
    std::vector<std::string> details;
    /// The system in whose turn or by whose commands it happened, if any, and the frame.
    std::string system;
    std::uint64_t frame = 0;
    /// False if it was before the history began.
    bool found = false;
};

/// `field` is a top-level one, or empty for any of the component's.
LastWriter find_last_writer(const EntityHistory& entity, std::string_view component, std::string_view field);

} // namespace orrery::editor
