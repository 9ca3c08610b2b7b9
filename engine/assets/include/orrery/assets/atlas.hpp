#pragma once

#include <orrery/assets/image.hpp>

#include <map>
#include <memory>
#include <optional>

namespace orrery {

/// An `.atlas` file: an image, and names for its parts.
struct Atlas {
    static constexpr std::string_view kind = "atlas";

    /// In pixels from the image's top left.
    struct Region {
        std::uint32_t x = 0, y = 0, width = 0, height = 0;

        bool operator==(const Region&) const = default;
    };
    /// Equal cells, which are named by their numbers: from 0, by rows.
    struct Grid {
        std::uint32_t width = 0, height = 0; ///< of a cell
        std::uint32_t margin = 0, spacing = 0;
        std::uint32_t columns = 0, rows = 0;

        /// For a number below `columns * rows`.
        Region cell(std::uint32_t number) const;
    };

    /// The image's path, as the file gives it.
    std::string texture;
    /// Null if its file is missing. The regions are then unchecked, and the grid has no cells.
    std::shared_ptr<const Image> image;
    /// Those with names, which include named cells. All lie within the image.
    std::map<std::string, Region, std::less<>> regions;
    std::optional<Grid> grid;

    /// By a name, or else by a cell's number.
    std::optional<Region> find(std::string_view name) const;
    /// The names and the cells' numbers together.
    std::size_t region_count() const;

    /// Gives one error, and adds any others to `problems`.
    static std::expected<Atlas, Diagnostic> read(const std::filesystem::path& file, Diagnostics& problems);
};

} // namespace orrery
