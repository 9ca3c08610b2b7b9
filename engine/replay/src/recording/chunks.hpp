// A recording is a signature, a version, and chunks:
//
//   Header  Start  (Begin  Event...  End)...  Close
//
// A chunk is its size (4 bytes), its kind (1), a check of those (2), its content, and a check of that (4). The first
// check tells an altered size from a cut. Both go on from the chunk before, so none can be moved or left out.
#pragma once

#include "archive/bytes.hpp"

#include <optional>

namespace orrery::replay {

enum class ChunkKind : std::uint8_t { Header = 1, Start, Begin, Event, End, Close };

class ChunkWriter {
public:
    /// The bytes to append to the file. The first chunk's begin with the signature and the version.
    std::string wrap(ChunkKind kind, std::string_view content);

private:
    std::optional<std::uint64_t> chain_;
};

class ChunkReader {
public:
    struct Chunk {
        ChunkKind kind;
        std::string_view content;
    };

    /// Both throw Unreadable.
    explicit ChunkReader(std::string_view file);
    /// None at the end, or where the file is cut.
    std::optional<Chunk> next();
    bool at_end() const { return rest_.empty(); }

private:
    std::string_view file_, rest_;
    std::uint64_t chain_ = 0;
};

} // namespace orrery::replay
