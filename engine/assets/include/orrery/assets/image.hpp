#pragma once

#include <orrery/scene/diagnostic.hpp>

#include <expected>
#include <filesystem>
#include <span>

namespace orrery {

inline constexpr std::uint32_t max_image_side = 16'384;

/// Rows from the top, and four bytes a pixel: red, green, blue, and opacity that is not premultiplied.
struct Image {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> pixels;
};

/// A PNG or a JPEG, told by its content. Gamma, colour profiles and EXIF are ignored. `name` is for the error.
std::expected<Image, Diagnostic> decode_image(std::span<const std::byte> bytes, std::string_view name);
std::expected<Image, Diagnostic> read_image(const std::filesystem::path& file);
/// The bytes of a PNG file. Throws Error if the image is empty, or its pixels are not as many as its size says.
std::string encode_png(const Image& image);

} // namespace orrery
