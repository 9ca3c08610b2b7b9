#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace orrery::editor {

/// How far one step goes.
enum class Stride : std::uint8_t {
    Frame,
    System, ///< to the next that runs, or the next commands that are applied
    Change, ///< to the next of those that changes a component
    Call,   ///< to the next call of a system on a table, or the next commands
};

/// A place in a run at which it can be halted.
struct Moment {
    std::uint64_t frame = 0;
    /// Just after this one of the frame's turns, from 0. With none, after the whole frame.
    std::optional<std::size_t> turn{};
    /// Within that turn, just after this table call, from 0.
    std::optional<std::size_t> call{};

    friend bool operator==(const Moment&, const Moment&) = default;
};

} // namespace orrery::editor
