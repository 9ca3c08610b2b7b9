#include "codecs.hpp"

#include <csetjmp>
#include <cstdio>
#include <format>

// clang-format off: each of these needs what is above it.
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace orrery {
namespace {

/// Each scan is a pass over the whole image, and can take only a few bytes. Encoders write about ten.
constexpr int max_scans = 500;

class JpegReader {
public:
    explicit JpegReader(std::span<const std::byte> bytes) : bytes_(bytes) {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = fail;
        errors_.emit_message = warn;
    }
    JpegReader(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

    codecs::Decoded read() {
        const bool has_header = attempt(&JpegReader::read_header);
        if (std::string refusal = codecs::check_size(jpeg_.image_width, jpeg_.image_height); !refusal.empty())
            return std::unexpected(std::move(refusal));
        if (!has_header || !attempt(&JpegReader::read_pixels)) return std::unexpected(cause());
        if (jpeg_.out_color_space == JCS_CMYK) inks_to_light();
        return std::move(image_);
    }

private:
    // An error jumps out of the step, which therefore has no local with a destructor.
    bool attempt(void (JpegReader::*step)()) {
        if (setjmp(escape_)) return false;
        (this->*step)();
        return true;
    }

    void read_header() {
        jpeg_create_decompress(&jpeg_);
        jpeg_.progress = &progress_;
        jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes_.data()), bytes_.size());
        jpeg_read_header(&jpeg_, TRUE);
    }

    void read_pixels() {
        if (jpeg_.out_color_space != JCS_CMYK) jpeg_.out_color_space = JCS_EXT_RGBA;
        jpeg_start_decompress(&jpeg_);
        image_.width = jpeg_.output_width;
        image_.height = jpeg_.output_height;
        while (jpeg_.output_scanline < image_.height) {
            JSAMPROW row = codecs::row_of(image_, jpeg_.output_scanline);
            jpeg_read_scanlines(&jpeg_, &row, 1);
        }
        jpeg_finish_decompress(&jpeg_);
    }

    // CMYK files follow Photoshop, in which 255 is no ink.
    void inks_to_light() {
        for (std::size_t at = 0; at < image_.pixels.size(); at += 4) {
            std::uint8_t* const pixel = &image_.pixels[at];
            for (int i = 0; i < 3; ++i) pixel[i] = static_cast<std::uint8_t>((pixel[i] * pixel[3] + 127) / 255);
            pixel[3] = 255;
        }
    }

    std::string cause() {
        if (jpeg_.input_scan_number > max_scans)
            return std::format("the JPEG image has more than the limit of {} scans", max_scans);
        if (errors_.msg_code == JWRN_JPEG_EOF) return "the JPEG image is cut off";
        if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
        char text[JMSG_LENGTH_MAX];
        errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), text);
        return std::format("the JPEG image is damaged, or of a rare kind: {}", +text);
    }

    static JpegReader& of(j_common_ptr jpeg) { return *static_cast<JpegReader*>(jpeg->client_data); }
    static void fail(j_common_ptr jpeg) { std::longjmp(of(jpeg).escape_, 1); }

    // libjpeg only warns of lost pixels, and makes them up. The warnings let pass here are of sloppy headers.
    static void warn(j_common_ptr jpeg, int level) {
        const int code = jpeg->err->msg_code;
        const bool sloppy = code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL ||
                            (code == JWRN_EXTRANEOUS_DATA && of(jpeg).jpeg_.input_scan_number == 0);
        if (level < 0 && !sloppy) fail(jpeg);
    }

    static void count_scans(j_common_ptr jpeg) {
        if (of(jpeg).jpeg_.input_scan_number > max_scans) fail(jpeg);
    }

    std::span<const std::byte> bytes_;
    Image image_;
    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{.progress_monitor = count_scans};
    std::jmp_buf escape_{};
};

} // namespace

codecs::Decoded codecs::decode_jpeg(std::span<const std::byte> bytes) {
    return JpegReader(bytes).read();
}

} // namespace orrery
