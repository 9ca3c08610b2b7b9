#include <orrery/assets/image.hpp>
#include <orrery/ecs/error.hpp>

#include <gmock/gmock.h>
#include <png.h>
#include <turbojpeg.h>

#include <random>

using namespace orrery;
using testing::ElementsAreArray;
using testing::HasSubstr;

namespace {

using Bytes = std::vector<std::uint8_t>;

std::expected<Image, Diagnostic> decode(std::string_view file) {
    return decode_image(std::as_bytes(std::span(file)), "a");
}

std::string refusal(std::string_view file) {
    const auto image = decode(file);
    return image ? "it loads" : image.error().text();
}

struct PngForm {
    int type;
    int depth;
    Bytes row;
    Bytes rgba;
    bool transparency = false;
};

/// Every row is the same. The palette is red and blue, and transparency is for red, or for black.
std::string make_png(const PngForm& form, std::uint32_t width, std::uint32_t height, int interlace) {
    std::string file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto write = [](png_structp from, png_bytep bytes, std::size_t size) {
        static_cast<std::string*>(png_get_io_ptr(from))->append(bytes, bytes + size);
    };
    png_set_write_fn(png, &file, write, [](png_structp) {});
    png_set_IHDR(png, info, width, height, form.depth, form.type, interlace, 0, 0);
    png_set_gAMA(png, info, 1);
    const png_color palette[] = {{255, 0, 0}, {0, 0, 255}};
    const png_byte alpha = 7;
    const png_color_16 black{};
    if (form.type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, palette, 2);
    if (form.transparency) png_set_tRNS(png, info, &alpha, 1, &black);
    png_write_info(png, info);
    std::vector<png_bytep> rows(height, const_cast<png_bytep>(form.row.data()));
    png_write_image(png, rows.data());
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &info);
    return file;
}

/// Of one colour, given as four bytes.
std::string make_jpeg(Bytes pixel, int format, int sampling, bool progressive, int width = 24) {
    Bytes pixels;
    for (int i = 0; i < width * 9; ++i) pixels.insert(pixels.end(), pixel.begin(), pixel.end());
    const std::unique_ptr<void, void (*)(tjhandle)> jpeg(tj3Init(TJINIT_COMPRESS), tj3Destroy);
    tj3Set(jpeg.get(), TJPARAM_QUALITY, 100);
    tj3Set(jpeg.get(), TJPARAM_SUBSAMP, sampling);
    tj3Set(jpeg.get(), TJPARAM_PROGRESSIVE, progressive);
    unsigned char* bytes = nullptr;
    std::size_t size = 0;
    tj3Compress8(jpeg.get(), pixels.data(), width, 0, 9, format, &bytes, &size);
    std::string file(bytes, bytes + size);
    tj3Free(bytes);
    return file;
}

} // namespace

TEST(Images, EveryKindOfPngGivesRgba) {
    const Bytes black_white{0, 0, 0, 255, 255, 255, 255, 255}, blue_red{0, 0, 255, 255, 255, 0, 0, 255};
    const PngForm forms[] = {
        {PNG_COLOR_TYPE_GRAY, 1, {0x40}, black_white},
        {PNG_COLOR_TYPE_GRAY, 2, {0x30}, black_white},
        {PNG_COLOR_TYPE_GRAY, 4, {0x0F}, black_white},
        {PNG_COLOR_TYPE_GRAY, 8, {0, 9}, {0, 0, 0, 0, 9, 9, 9, 255}, true},
        {PNG_COLOR_TYPE_GRAY, 16, {0, 0, 99, 99}, {0, 0, 0, 255, 99, 99, 99, 255}},
        {PNG_COLOR_TYPE_GA, 8, {1, 2, 3, 4}, {1, 1, 1, 2, 3, 3, 3, 4}},
        {PNG_COLOR_TYPE_GA, 16, {1, 1, 2, 2, 3, 3, 4, 4}, {1, 1, 1, 2, 3, 3, 3, 4}},
        {PNG_COLOR_TYPE_PALETTE, 1, {0x80}, blue_red},
        {PNG_COLOR_TYPE_PALETTE, 4, {0x10}, blue_red},
        {PNG_COLOR_TYPE_PALETTE, 8, {1, 0}, {0, 0, 255, 255, 255, 0, 0, 7}, true},
        {PNG_COLOR_TYPE_RGB, 8, {0, 0, 0, 4, 5, 6}, {0, 0, 0, 0, 4, 5, 6, 255}, true},
        {PNG_COLOR_TYPE_RGB, 16, {1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6}, {1, 2, 3, 255, 4, 5, 6, 255}},
        {PNG_COLOR_TYPE_RGBA, 16, {1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8}, {1, 2, 3, 4, 5, 6, 7, 8}},
    };
    for (const PngForm& form : forms)
        for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
            Bytes wanted;
            for (int y = 0; y < 9; ++y) wanted.insert(wanted.end(), form.rgba.begin(), form.rgba.end());
            EXPECT_EQ(decode(make_png(form, 2, 9, interlace)).value().pixels, wanted) << form.type << ' ' << form.depth;
        }
}

TEST(Images, EveryKindOfJpegGivesRgba) {
    const std::pair<std::string, Bytes> cases[] = {
        {make_jpeg({200, 100, 50, 0}, TJPF_RGBX, TJSAMP_420, false), {200, 100, 50, 255}},
        {make_jpeg({200, 100, 50, 0}, TJPF_RGBX, TJSAMP_444, true), {200, 100, 50, 255}},
        {make_jpeg({90, 90, 90, 0}, TJPF_RGBX, TJSAMP_GRAY, false), {90, 90, 90, 255}},
        {make_jpeg({255, 128, 0, 200}, TJPF_CMYK, TJSAMP_444, false), {200, 100, 0, 255}},
    };
    for (const auto& [file, wanted] : cases) {
        const Image image = decode(file).value();
        ASSERT_EQ(std::tuple(image.width, image.height, image.pixels.size()), std::tuple(24U, 9U, 24U * 9 * 4));
        for (std::size_t i = 0; i < image.pixels.size(); ++i) ASSERT_NEAR(image.pixels[i], wanted[i % 4], 2);
    }
}

TEST(Images, AnEncodedPngReadsBackExactly) {
    Image image{.width = 5, .height = 3, .pixels = Bytes(60)};
    for (std::size_t i = 0; i < 60; ++i) image.pixels[i] = static_cast<std::uint8_t>(i * 37);
    const Image back = decode(encode_png(image)).value();
    EXPECT_EQ(back.width, 5U);
    EXPECT_THAT(back.pixels, ElementsAreArray(image.pixels));
    image.height = 4;
    EXPECT_THROW(encode_png(image), Error);
}

TEST(Images, ASidePastTheLimitIsRefusedFromTheHeader) {
    const PngForm form{PNG_COLOR_TYPE_GRAY, 8, Bytes(max_image_side + 1)};
    EXPECT_TRUE(decode(make_png(form, max_image_side, 1, 0)));
    EXPECT_THAT(refusal(make_png(form, 1, max_image_side + 1, 0).substr(0, 70)), HasSubstr("limit of 16,384"));
    const std::string jpeg = make_jpeg({0, 0, 0, 0}, TJPF_RGBX, TJSAMP_GRAY, false, max_image_side + 1);
    EXPECT_THAT(refusal(jpeg.substr(0, 400)), HasSubstr("16385 x 9, past the limit of 16,384"));
}

TEST(Images, DamageIsNamedAndNothingIsPrinted) {
    const std::string png = make_png({PNG_COLOR_TYPE_PALETTE, 8, {1, 0}}, 2, 9, PNG_INTERLACE_ADAM7);
    testing::internal::CaptureStderr();
    for (const std::string& file : {png, make_jpeg({9, 99, 199, 0}, TJPF_RGBX, TJSAMP_420, false),
                                    make_jpeg({9, 99, 199, 0}, TJPF_RGBX, TJSAMP_420, true)}) {
        for (std::size_t size = 4; size < file.size(); ++size)
            EXPECT_THAT(refusal(file.substr(0, size)),
                        testing::MatchesRegex("a: error: the (PNG|JPEG) image is cut off"));
        for (unsigned seed = 0; seed < 300; ++seed) {
            std::mt19937 random(seed);
            std::string changed = file;
            changed[random() % changed.size()] = static_cast<char>(random());
            const Image image = decode(changed).value_or(Image());
            EXPECT_EQ(image.pixels.size(), std::size_t{4} * image.width * image.height);
        }
    }
    std::string flipped = png;
    flipped[flipped.find("IDAT") + 8] ^= 1;
    EXPECT_THAT(refusal(flipped), HasSubstr("the PNG image is damaged: "));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    EXPECT_EQ(refusal(""), "a: error: the image is empty");
    EXPECT_EQ(refusal("GIF89a"), "a: error: this is not a PNG or JPEG image");
}
