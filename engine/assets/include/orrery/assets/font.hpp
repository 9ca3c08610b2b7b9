#pragma once

#include <orrery/scene/diagnostic.hpp>

#include <expected>
#include <filesystem>
#include <string>
#include <string_view>

namespace orrery {

/// A TrueType or OpenType file, as it is on disk. Of a collection, the first font is used.
struct Font {
    static constexpr std::string_view kind = "font";

    std::string file;
    std::string bytes;
    std::uint32_t glyphs = 0;
    std::uint32_t units_per_em = 0;

    /// Whether a `font_id` means the built-in font, and so names no file.
    static bool is_built_in(std::string_view font_id) { return font_id.empty() || font_id == "default"; }

    /// Checks that the tables which drawing needs are there and whole, but not each glyph. `file` is for the error.
    static std::expected<Font, Diagnostic> decode(std::string bytes, std::string file);
    static std::expected<Font, Diagnostic> read(const std::filesystem::path& file, Diagnostics& warnings);
};

} // namespace orrery
