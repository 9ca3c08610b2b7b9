#include "codecs.hpp"

#include <orrery/scene/files.hpp>

#include <format>

namespace orrery {
namespace {

codecs::Decoded decode(std::span<const std::byte> bytes) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (text.starts_with("\x89PNG")) return codecs::decode_png(bytes);
    if (text.starts_with("\xFF\xD8")) return codecs::decode_jpeg(bytes);
    if (text.empty()) return std::unexpected("the image is empty");
    if (text.starts_with("version https://git-lfs"))
        return std::unexpected("this is a Git LFS pointer, and not the image itself");
    return std::unexpected("this is not a PNG or JPEG image");
}

} // namespace

std::string codecs::check_size(std::uint32_t width, std::uint32_t height) {
    if (width <= max_image_side && height <= max_image_side) return {};
    return std::format("the image is {} x {}, past the limit of 16,384 pixels a side", width, height);
}

std::uint8_t* codecs::row_of(Image& image, std::uint32_t y) {
    const std::size_t stride = std::size_t{image.width} * 4;
    image.pixels.reserve(stride * image.height);
    if (image.pixels.size() <= stride * y) image.pixels.resize(stride * (y + 1));
    return image.pixels.data() + stride * y;
}

std::expected<Image, Diagnostic> decode_image(std::span<const std::byte> bytes, std::string_view name) {
    const auto named = [&](std::string cause) {
        return Diagnostic{.file = std::string(name), .message = std::move(cause)};
    };
    try {
        return decode(bytes).transform_error(named);
    } catch (const std::bad_alloc&) {
        return std::unexpected(named("there is not enough memory for the image"));
    }
}

std::expected<Image, Diagnostic> read_image(const std::filesystem::path& file) {
    return read_file(file).and_then(
        [&](const std::string& bytes) { return decode_image(std::as_bytes(std::span(bytes)), file.string()); });
}

} // namespace orrery
