// What is in a recording's chunks. A described value is the types that are new with it, its type's number, and itself.
//
//   Header  a described TapeHeader
//   Start   the frame; state_hash_version; the snapshot, as a text; hashes
//   Begin   BeginFlags, and what they announce
//   Event   its key, and a described value
//   End     a FrameOutcome, and unless the frame never began, hashes
//   Close   nothing
//
// Hashes are the whole hash, and an entry of a HashLedger.
#pragma once

#include "archive/schema.hpp"

#include <orrery/ecs/time.hpp>
#include <orrery/replay/run_setup.hpp>

namespace orrery::replay {

struct TapeHeader {
    RunSetup setup;
    reflect::Value player_data;
    bool fullscreen = false;
};

/// What differs from the frame before.
struct BeginFlags {
    static constexpr std::uint8_t length = 1;   ///< a double
    static constexpr std::uint8_t settings = 2; ///< the fields of TimeSettings, in order
};

enum class FrameOutcome : std::uint8_t { Succeeded, Threw, NeverBegan };

/// A recording that has been read. Its views are into `bytes`, so it stays in place.
struct Tape {
    struct Hashes {
        std::uint64_t whole = 0;
        std::string_view parts;
    };
    struct Event {
        std::string_view key;
        std::uint64_t type = 0;
        std::string_view value;
    };
    struct Frame {
        double dt = 0;
        TimeSettings settings;
        std::size_t first_event = 0, events = 0;
        bool threw = false;
        /// None if the recording was cut during it.
        std::optional<Hashes> hashes;
    };

    std::string name, bytes;
    Schema schema;
    TapeHeader header;
    std::uint64_t start = 0, hash_version = 0;
    std::string_view snapshot;
    Hashes start_hashes;
    std::vector<Frame> frames;
    std::vector<Event> events;
    bool closed = false;
};

} // namespace orrery::replay
