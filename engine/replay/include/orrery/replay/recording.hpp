#pragma once

#include <orrery/replay/run_setup.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <expected>
#include <filesystem>
#include <memory>

namespace orrery {

namespace replay {
struct Tape;
}

inline constexpr std::uint32_t newest_recording_version = 1;

/// What a RunRecorder wrote, read and checked. Copies share it.
class Recording {
public:
    /// One that was altered, or is of a newer version, is refused. One that was cut short has the frames up to the cut.
    static std::expected<Recording, Diagnostic> open(const std::filesystem::path& path);
    /// `name` stands for the file in messages.
    static std::expected<Recording, Diagnostic> parse(std::string bytes, std::string name);

    const RunSetup& setup() const;
    /// It has the frames after `start`, up to and including `end`.
    std::uint64_t start() const;
    std::uint64_t end() const;
    /// In seconds, of one of those.
    double length_of(std::uint64_t frame) const;
    /// Whether the recorder did not get to finish. A frame that was under way is there, without a hash.
    bool cut_short() const;
    /// The bytes of the snapshot that it starts from. Empty if it starts from the game as that is loaded.
    std::string_view snapshot() const;

    /// For the engine's own parts.
    const replay::Tape& tape() const { return *tape_; }

private:
    explicit Recording(std::shared_ptr<const replay::Tape> tape) : tape_(std::move(tape)) {}

    std::shared_ptr<const replay::Tape> tape_;
};

} // namespace orrery
