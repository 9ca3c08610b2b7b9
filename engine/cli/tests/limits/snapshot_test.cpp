// Small snapshots with right checksums that claim to be large.
#include "capped.hpp"

#include <zlib.h>
#include <zstd.h>

namespace {

using namespace std::string_literals;

std::string varint(std::size_t number) {
    std::string bytes;
    for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
    return bytes + static_cast<char>(number);
}

// Types, as a file describes them.
const std::string empty_struct = "\5\0\0\0"s;
const std::string text_type = "\3";
const std::string slot_type = "\1\4\0"s;

std::string list_of(std::size_t type) {
    return "\6" + varint(type);
}

std::string struct_with(const std::string& field, std::size_t type) {
    return "\5\0\0\1"s + varint(field.size()) + field + varint(type);
}

/// With a frame after it that is skipped, so that the payload is large enough for what it unpacks to.
std::string packed(const std::string& plain) {
    std::string bytes(ZSTD_compressBound(plain.size()), 0);
    bytes.resize(ZSTD_compress(bytes.data(), bytes.size(), plain.data(), plain.size(), 1));
    const auto padding = static_cast<std::uint32_t>(plain.size() / 128);
    return bytes + little_endian(ZSTD_MAGIC_SKIPPABLE_START) + little_endian(padding) + std::string(padding, 0);
}

/// A frame that says that it has `claimed` bytes, and has so many blocks of 128 KiB of zeros.
std::string frame_of_zeros(std::uint64_t claimed, std::size_t blocks) {
    return "\x28\xB5\x2F\xFD\xE0" + little_endian(claimed) + repeated("\2\0\x10\0"s, blocks - 1) + "\3\0\x10\0"s;
}

class SnapshotLimits : public Capped {
protected:
    SnapshotLimits() {
        cap_mebibytes = 1024;
        write_scene(R"("sprite": {})");
    }

    void expect_refused(const std::string& payload, std::string_view cause) {
        const std::string file = "ORRSNAP\r\n\x1A\n" + little_endian(1) + little_endian(payload.size()) + payload;
        const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(file.data()), file.size());
        scratch.write("a.snap", file + little_endian(static_cast<std::uint32_t>(checksum)));
        EXPECT_TRUE(refuses(run({"--load", "a.snap"}), cause));
        EXPECT_TRUE(refuses({"diff", "a.snap", "a.snap"}, cause));
    }

    /// The last of the types is that of the value.
    void expect_refused(const Words& types, const std::string& value, std::string_view cause) {
        std::string plain = varint(types.size());
        for (const std::string& type : types) plain += type;
        expect_refused(packed(plain + varint(types.size() - 1) + value), cause);
    }

    static std::string list_of_zeros(std::size_t count) { return varint(count) + std::string(count, 0); }

    static constexpr const char* past_allowance = "the limit of 64 MiB plus 128 times their size";
};

TEST_F(SnapshotLimits, AnUnpackedSizeIsRefusedPastTheLimitOrOutOfProportion) {
    constexpr std::uint64_t limit = 1 << 30;
    for (const std::uint64_t claimed : {limit + 1, limit << 30})
        expect_refused(frame_of_zeros(claimed, 1), "the limit of 1 GiB");
    for (const std::size_t blocks : {1, 8192})
        expect_refused(frame_of_zeros(limit, blocks), "the limit of 1 MiB plus 128 times its size");
}

TEST_F(SnapshotLimits, ACountIsRefusedPastTheBytesThatAreThere) {
    for (const std::size_t count : {std::size_t{100'000'000}, SIZE_MAX}) {
        expect_refused({slot_type, list_of(0), struct_with("generations", 1)}, varint(count), "runs past the end");
        expect_refused({empty_struct, list_of(0), struct_with("tables", 1)}, varint(count), "runs past the end");
        expect_refused({text_type, struct_with("key", 0), list_of(1), struct_with("saved", 2)}, "\1" + varint(count),
                       "runs past the end");
    }
}

TEST_F(SnapshotLimits, TypesThatMakeMuchOfEachByteAreRefused) {
    expect_refused({empty_struct, list_of(0), struct_with("logs", 1)}, list_of_zeros(20'000'000), past_allowance);
    expect_refused({text_type, struct_with(std::string(100'000, 'x'), 0), list_of(1), struct_with("other", 2)},
                   list_of_zeros(100'000), past_allowance);

    Words nested{text_type};
    while (nested.size() < 500) nested.push_back(struct_with("a", nested.size() - 1));
    nested.append_range(Words{list_of(499), struct_with("other", 500)});
    expect_refused(nested, list_of_zeros(100'000), past_allowance);
}

TEST_F(SnapshotLimits, AGameThatPacksVeryWellIsStillLoaded) {
    write_scene(R"("tags": [")" + std::string(8'000'000, 'a') + R"("])");
    ASSERT_EQ(orrery(run({"--save", "a.snap"})).status, 0);
    EXPECT_EQ(orrery(run({"--load", "a.snap"})).status, 0);
    EXPECT_EQ(orrery({"diff", "a.snap", "a.snap"}).status, 0);
}

} // namespace
