#pragma once

#include "play/value_sheet.hpp"

#include <orrery/ecs/probe.hpp>

namespace orrery::editor {

/// A system's turn in a frame, or the applying of its commands.
struct TurnRecord {
    std::string system;
    std::string phase;
    bool commands = false;
    /// With none, it is under way.
    std::optional<Turn> outcome;
    /// `ran on 60 rows`, `skipped: it is disabled`.
    std::string summary;
    /// The table calls that it has made.
    std::size_t calls = 0;

    bool skipped() const {
        return outcome && outcome->outcome != Turn::Outcome::Ran && outcome->outcome != Turn::Outcome::Threw;
    }
};

/// What was seen of the last frame that was stepped into.
struct StepReport {
    std::uint64_t frame = 0;
    /// In order. After going back within the frame, those that are yet to come again are among them.
    std::vector<TurnRecord> turns;
    /// Of the last step: each of its table calls, or for a step without any, what it changed.
    std::vector<ValueSheet> sheets;
    /// Whether the sheets are the whole of what that step did, so that having none means that nothing changed.
    bool compared = false;
    std::vector<QueuedCommand> waiting;
};

} // namespace orrery::editor
