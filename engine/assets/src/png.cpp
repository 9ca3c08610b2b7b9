#include "codecs.hpp"

#include <orrery/ecs/error.hpp>

#include <png.h>

#include <cstring>
#include <format>

namespace orrery {
namespace {

class PngReader {
public:
    explicit PngReader(std::span<const std::byte> bytes) : rest_(bytes) {}
    PngReader(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    codecs::Decoded read() {
        if (!info_) throw std::bad_alloc();
        if (!attempt(&PngReader::read_header)) return failure();
        if (std::string refusal = codecs::check_size(image_.width, image_.height); !refusal.empty())
            return std::unexpected(std::move(refusal));
        if (!attempt(&PngReader::read_pixels)) return failure();
        return std::move(image_);
    }

private:
    // An error jumps out of the step, which therefore has no local with a destructor.
    bool attempt(void (PngReader::*step)()) {
        if (setjmp(png_jmpbuf(png_))) return false;
        (this->*step)();
        return true;
    }

    void read_header() {
        png_set_read_fn(png_, this, take);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // Skips every chunk that is not needed for the pixels, compressed text among them.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png_, info_);
        image_.width = png_get_image_width(png_, info_);
        image_.height = png_get_image_height(png_, info_);
    }

    void read_pixels() {
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int pass = 0; pass < passes; ++pass)
            for (std::uint32_t y = 0; y < image_.height; ++y) png_read_row(png_, codecs::row_of(image_, y), nullptr);
        png_read_end(png_, nullptr);
    }

    std::unexpected<std::string> failure() const {
        return std::unexpected(cut_off_ ? "the PNG image is cut off"
                                        : std::format("the PNG image is damaged: {}", +cause_));
    }

    static void take(png_structp png, png_bytep into, std::size_t count) {
        PngReader& self = *static_cast<PngReader*>(png_get_io_ptr(png));
        self.cut_off_ = count > self.rest_.size();
        if (self.cut_off_) png_error(png, "cut off");
        std::memcpy(into, self.rest_.data(), count);
        self.rest_ = self.rest_.subspan(count);
    }

    static void fail(png_structp png, png_const_charp cause) {
        PngReader& self = *static_cast<PngReader*>(png_get_error_ptr(png));
        std::string_view(cause).copy(self.cause_, sizeof self.cause_ - 1);
        png_longjmp(png, 1);
    }

    std::span<const std::byte> rest_;
    Image image_;
    bool cut_off_ = false;
    char cause_[256] = {};
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {});
    png_infop info_ = png_create_info_struct(png_);
};

} // namespace

codecs::Decoded codecs::decode_png(std::span<const std::byte> bytes) {
    return PngReader(bytes).read();
}

std::string encode_png(const Image& image) {
    if (image.pixels.empty() || image.pixels.size() != std::size_t{4} * image.width * image.height)
        throw Error(
            std::format("cannot make a PNG of {} x {} from {} bytes", image.width, image.height, image.pixels.size()));
    png_image header{
        .version = PNG_IMAGE_VERSION, .width = image.width, .height = image.height, .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    std::string file(size, '\0');
    if (!png_image_write_to_memory(&header, file.data(), &size, 0, image.pixels.data(), 0, nullptr))
        throw Error(std::format("cannot make a PNG: {}", +header.message));
    file.resize(size);
    return file;
}

} // namespace orrery
