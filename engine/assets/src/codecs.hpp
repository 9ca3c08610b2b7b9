#pragma once

#include <orrery/assets/image.hpp>

namespace orrery::codecs {

/// An image, or the cause of there being none.
using Decoded = std::expected<Image, std::string>;

Decoded decode_png(std::span<const std::byte> bytes);
Decoded decode_jpeg(std::span<const std::byte> bytes);

/// Why an image of that size is refused; empty if it is not.
std::string check_size(std::uint32_t width, std::uint32_t height);

/// The pixels of a row, which are made when first asked for. So a file that only claims to be large stays cheap.
std::uint8_t* row_of(Image& image, std::uint32_t y);

} // namespace orrery::codecs
