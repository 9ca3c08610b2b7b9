// The limits on images, maps and particles.
#include "capped.hpp"
#include "models.hpp"

#include <zlib.h>
#include <zstd.h>

#include <bit>

namespace {

using ContentLimits = Capped;

/// It ends where its pixels would begin.
std::string png_of(std::uint32_t width, std::uint32_t height) {
    const auto word = [](auto number) { return little_endian(std::byteswap(static_cast<std::uint32_t>(number))); };
    const std::string header = "IHDR" + word(width) + word(height) + std::string("\x08\x06\0\0\0", 5);
    return "\x89PNG\r\n\x1A\n" + word(13) + header +
           word(crc32_z(0, reinterpret_cast<const Bytef*>(header.data()), header.size())) + word(100) + "IDAT";
}

std::string jpeg_of(std::uint16_t width, std::uint16_t height) {
    using namespace std::string_literals;
    return "\xFF\xD8\xFF\xC0\0\x0B\x08"s + little_endian(std::byteswap(height)) + little_endian(std::byteswap(width)) +
           "\x01\x01\x11\0\xFF\xDA\0\x08\x01\x01\0\0\x3F\0"s;
}

TEST_F(ContentLimits, AnImageIsRefusedPastASideOf16384) {
    constexpr const char* cause = "the limit of 16,384";
    for (const std::string& image : {png_of(16'385, 1), png_of(1, 16'385), png_of(INT32_MAX, INT32_MAX),
                                     jpeg_of(16'385, 1), jpeg_of(65'535, 65'535)}) {
        scratch.write("a.png", image);
        EXPECT_TRUE(refuses({"inspect", "a.png"}, cause));
        write_scene(R"("sprite": {"texture_id": "a.png"})");
        EXPECT_TRUE(refuses_game(cause));
        scratch.write("a.gltf", model_with(R"("uri": "data:image/png;base64,)" + base64(image) + '"'));
        write_scene(R"("mesh_3d": {"source": "a.gltf"})");
        EXPECT_TRUE(refuses_game(cause));
    }
}

TEST_F(ContentLimits, SoIsAPictureThatIsToBeDrawn) {
    write_scene(R"("sprite": {})");
    for (const std::string side : {"16385", "1000000000000"}) {
        EXPECT_TRUE(refuses(run({"--size", "1x" + side, "--screenshot", "a.png"}), "16384"));
        const auto project = scratch.write("project.json", R"({"settings": {"width": )" + side + "}}");
        EXPECT_TRUE(refuses_game("16384"));
        std::filesystem::remove(project);
    }
}

TEST_F(ContentLimits, ACamerasTargetPastItIsDrawnSmaller) {
    for (const std::string side : {"16385", "1000000"}) {
        write_scene(
            std::format(R"("camera": {{"target": "map", "viewport_width": {0}, "viewport_height": {0}}})", side));
        EXPECT_EQ(orrery(run({"--size", "8x8", "--screenshot", "a.png"})).status, 0) << side;
    }
}

/// So many mebibytes of zeros, as zlib's data with those window bits. It is cut off after them.
std::string deflated_zeros(std::size_t mebibytes, int window_bits) {
    z_stream stream{};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, window_bits, 8, Z_DEFAULT_STRATEGY);
    std::vector<Bytef> zeros(1 << 20), packed(1 << 16);
    const auto one = [&] {
        stream.next_in = zeros.data(), stream.avail_in = static_cast<uInt>(zeros.size());
        stream.next_out = packed.data(), stream.avail_out = static_cast<uInt>(packed.size());
        deflate(&stream, Z_FULL_FLUSH);
        return std::string(packed.data(), stream.next_out);
    };
    const std::string first = one(), next = one();
    deflateEnd(&stream);
    return first + repeated(next, mebibytes - 1);
}

std::string zstd_zeros(std::size_t bytes) {
    std::string packed(ZSTD_compressBound(bytes), 0);
    packed.resize(ZSTD_compress(packed.data(), packed.size(), std::string(bytes, 0).data(), bytes, 1));
    return packed;
}

class MapLimits : public Capped {
protected:
    void expect_refused(std::string_view attributes, std::string_view layers, std::string_view cause) {
        scratch.write("a.tmx", std::format(R"(<map tilewidth="8" tileheight="8" {}>{}</map>)", attributes, layers));
        write_scene(R"("tilemap": {"source": "a.tmx"})");
        EXPECT_TRUE(refuses({"inspect", "a.tmx"}, cause));
        EXPECT_TRUE(refuses_game(cause));
    }

    static constexpr const char* past_cells = "the limit of 64 million cells";
    static constexpr const char* one_cell = R"(<layer width="1" height="1"><data encoding="csv">0</data></layer>)";
};

TEST_F(MapLimits, AMapIsRefusedPast64MillionCellsHoweverItComesToThem) {
    for (const char* size : {R"(width="8001" height="8000")", R"(width="2147483647" height="2147483647")"}) {
        expect_refused(size, "", past_cells);
        expect_refused("", std::format(R"(<layer {}><data encoding="csv">0</data></layer>)", size), past_cells);
        expect_refused(R"(infinite="1")",
                       std::format(R"(<layer><data encoding="csv"><chunk {}>0</chunk></data></layer>)", size),
                       past_cells);
    }
    expect_refused("", std::string(one_cell) + R"(<layer width="8000" height="8000"><data/></layer>)", past_cells);
    expect_refused(R"(infinite="1")", R"(<layer><data encoding="csv"><chunk width="1" height="1">0</chunk>
        <chunk x="16" width="8000" height="8000">0</chunk></data></layer>)",
                   past_cells);

    for (const char* layers : {R"({"width": 8001, "height": 8000})", R"({"width": 2147483647, "height": 2147483647})",
                               R"({"width": 8000, "height": 8000}, {"width": 1, "height": 1})"}) {
        write_scene(std::format(R"("tilemap": {{"layers": [{}]}})", layers));
        EXPECT_TRUE(refuses_game(past_cells));
    }
}

TEST_F(MapLimits, DataIsUnpackedNoFurtherThanItsLayerSays) {
    constexpr std::size_t mebibytes = 3000;
    for (const auto& [name, data] : {std::pair("zlib", deflated_zeros(mebibytes, MAX_WBITS)),
                                     std::pair("gzip", deflated_zeros(mebibytes, MAX_WBITS + 16)),
                                     std::pair("zstd", repeated(zstd_zeros(1 << 20), mebibytes))})
        expect_refused(
            R"(width="4" height="4")",
            std::format(R"(<layer><data encoding="base64" compression="{}">{}</data></layer>)", name, base64(data)),
            "expected 16 cells for 4 x 4, found more");
}

TEST_F(ContentLimits, AnEmitterIsRefusedPast4MillionParticles) {
    for (const char* field : {"max_particles", "burst_count"}) {
        for (const char* count : {"4000001", "1000000000000"}) {
            const std::string fields = std::format(R"({{"{}": {}}})", field, count);
            write_scene(R"("particle_emitter": )" + fields);
            EXPECT_TRUE(refuses_game("4000000"));
            scratch.write("a.particle", fields);
            write_scene(R"("particle_emitter": {"particle_source": "a.particle"})");
            EXPECT_TRUE(refuses_game("4000000"));
            scratch.write(
                "a.lua", std::format("function init(e) Entity.set(e, 'particle_emitter', '{}', {}) end", field, count));
            write_scene(R"("particle_emitter": {}, "script": {"source_path": "a.lua"})");
            EXPECT_TRUE(refuses(run(), "4000000"));
        }
    }
}

} // namespace
