// The header, the checksum and the compression around a snapshot's contents.
#include "archive/value_reader.hpp"
#include "archive/value_writer.hpp"
#include "file/contents.hpp"
#include "signatures.hpp"

#include <orrery/ecs/error.hpp>
#include <orrery/replay/snapshot_file.hpp>
#include <orrery/scene/files.hpp>

#include <zlib.h>
#include <zstd.h>

#include <algorithm>

namespace orrery::replay {
namespace {

constexpr int compression_level = 1;

/// Zstandard can make a gigabyte of 32 KiB. This is how large a payload must be to unpack to so many bytes.
std::size_t least_payload(std::size_t unpacked) {
    constexpr std::size_t free_of_charge = std::size_t{1} << 20;
    return (unpacked - std::min(unpacked, free_of_charge)) / 128;
}

/// With a frame that Zstandard skips.
void pad(std::string& packed, std::size_t size) {
    if (packed.size() >= size) return;
    const std::size_t missing = size - packed.size();
    Output out{std::move(packed)};
    out.fixed<std::uint32_t>(ZSTD_MAGIC_SKIPPABLE_START);
    out.fixed(static_cast<std::uint32_t>(missing));
    packed = std::move(out.bytes.append(missing, '\0'));
}

std::uint32_t checksum(std::string_view bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string compress(std::string_view plain) {
    std::string packed;
    std::size_t result = 0;
    packed.resize_and_overwrite(ZSTD_compressBound(plain.size()), [&](char* data, std::size_t room) {
        result = ZSTD_compress(data, room, plain.data(), plain.size(), compression_level);
        return ZSTD_isError(result) ? 0 : result;
    });
    if (ZSTD_isError(result)) throw Error(std::string("cannot compress the snapshot: ") + ZSTD_getErrorName(result));
    pad(packed, least_payload(plain.size()));
    return packed;
}

std::string decompress(std::string_view packed) {
    const unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size == ZSTD_CONTENTSIZE_UNKNOWN || size == ZSTD_CONTENTSIZE_ERROR) throw_damaged("it cannot be unpacked");
    if (size > max_file_size) throw Unreadable("unpacked, it would be past the limit of 1 GiB");
    if (packed.size() < least_payload(size))
        throw Unreadable("unpacked, it would be past the limit of 1 MiB plus 128 times its size");
    std::string plain;
    plain.resize_and_overwrite(size, [&](char* data, std::size_t room) {
        const std::size_t result = ZSTD_decompress(data, room, packed.data(), packed.size());
        return ZSTD_isError(result) ? 0 : result;
    });
    if (plain.size() != size) throw_damaged("it cannot be unpacked");
    return plain;
}

std::string_view checked_payload(std::string_view bytes) {
    constexpr std::size_t around = snapshot_signature.size() + 2 * sizeof(std::uint32_t) + sizeof(std::uint64_t);
    if (bytes.empty()) throw Unreadable("it is empty, and so no snapshot");
    if (bytes.starts_with(recording_signature))
        throw Unreadable("it is a recording and not a snapshot; --replay plays it");
    if (!snapshot_signature.starts_with(bytes.substr(0, snapshot_signature.size())))
        throw Unreadable("it is not a snapshot, or was copied as text; --save writes one");
    if (bytes.size() < around) throw Unreadable("it is cut off, within its header");

    Input in(bytes.substr(snapshot_signature.size()));
    if (const auto version = in.fixed<std::uint32_t>(); version > newest_snapshot_version)
        throw Unreadable("it is from a newer Orrery: its format is version " + std::to_string(version) +
                         ", and this one reads up to " + std::to_string(newest_snapshot_version));
    const auto size = in.fixed<std::uint64_t>();
    if (const std::size_t present = bytes.size() - around; size > present)
        throw Unreadable("it is cut off: " + std::to_string(size - present) +
                         (size - present == 1 ? " byte is missing" : " bytes are missing"));
    const std::string_view payload = in.raw(size);
    if (in.fixed<std::uint32_t>() != checksum(bytes.substr(0, bytes.size() - sizeof(std::uint32_t))))
        throw Unreadable("it has been altered or damaged: its checksum does not match");
    return payload;
}

void check_slots(const Contents& contents) {
    const std::vector<std::uint32_t>& generations = contents.generations;
    if (generations.empty() || generations.size() > detail::Record::max_row + 1 ||
        std::ranges::max(generations) > detail::Record::max_generation)
        throw_damaged("its ids are not valid");

    enum Use : std::uint8_t { Unused, Alive, Free };
    std::vector<Use> uses(generations.size());
    const auto claim = [&](std::uint32_t slot, Use use) {
        if (slot == 0 || slot >= uses.size() || uses[slot] != Unused ||
            generations[slot] == detail::Record::max_generation)
            throw_damaged("an id is out of range, or used twice");
        uses[slot] = use;
    };
    for (const Contents::Table& table : contents.tables)
        for (const std::uint32_t slot : table.slots) claim(slot, Alive);
    for (const std::uint32_t slot : contents.free_slots) claim(slot, Free);

    const auto in_range = [&](Entity entity) { return entity && entity.index() < uses.size(); };
    for (const Contents::ByEntity& set : contents.sparse)
        for (const Entity entity : set.entities)
            if (!in_range(entity) || uses[entity.index()] != Alive ||
                generations[entity.index()] != entity.generation())
                throw_damaged("a component belongs to no entity");
    for (const Contents::Log& log : contents.logs)
        if (!std::ranges::all_of(log.departed, in_range))
            throw_damaged("a tracked set lists an id that is out of range");
}

} // namespace

std::string pack(SchemaWriter& schema, const Contents& contents) {
    const reflect::Type& type = reflect::type_of<Contents>();
    const std::uint32_t root = schema.declare(type);
    Output plain;
    schema.write_new(plain);
    plain.number(root);
    ValueWriter(schema, plain).write(type, &contents);
    if (plain.bytes.size() > max_file_size) throw Error("the snapshot is past the limit of 1 GiB for a file");

    const std::string packed = compress(plain.bytes);
    Output file{std::string(snapshot_signature)};
    file.fixed(newest_snapshot_version);
    file.fixed<std::uint64_t>(packed.size());
    file.bytes += packed;
    file.fixed(checksum(file.bytes));
    return std::move(file.bytes);
}

SnapshotFile unpack(std::string_view bytes) {
    const std::string plain = decompress(checked_payload(bytes));
    Input in(plain);
    SnapshotFile file{.unpacked_size = plain.size()};
    file.schema.read_more(in);
    ValueReader reader(file.schema, nullptr);
    reader.read(in, in.number(), "snapshot", reflect::type_of<Contents>(), &file.contents);
    if (!reader.dropped.empty()) throw_damaged("it has the unknown part " + *reader.dropped.begin());
    check_slots(file.contents);
    return file;
}

} // namespace orrery::replay
