#pragma once

#include <filesystem>
#include <span>
#include <string_view>

namespace growth {

/// One way in which a game can be large.
struct Shape {
    std::string_view name;
    /// The smaller of the two sizes that are compared.
    int size;
    /// Fills a folder with main.scene and what that needs. An input.json there is played to frame `size`.
    void (*write)(const std::filesystem::path& folder, int size);
};

std::span<const Shape> shapes();

} // namespace growth
