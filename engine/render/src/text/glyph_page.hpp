#pragma once

#include <cstdint>
#include <vector>

namespace orrery::render {

/// A square image that glyphs are packed into.
struct GlyphPage {
    std::uint32_t side = 0;
    /// A byte a texel, in rows from the top.
    std::vector<std::uint8_t> coverage;
    /// It changes with the content, and is never 0.
    std::uint64_t version = 1;
};

} // namespace orrery::render
