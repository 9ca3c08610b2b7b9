#include "recording/chunks.hpp"

#include "signatures.hpp"

#include <orrery/replay/recording.hpp>

#include <format>

namespace orrery::replay {
namespace {

constexpr std::size_t chunk_head_size = 7, chunk_tail_size = 4;

// Part of the format, and so not built on a hash that may change.
std::uint64_t chained(std::uint64_t chain, std::string_view bytes) {
    for (const char byte : bytes) chain = (chain ^ static_cast<unsigned char>(byte)) * 0x100'0000'01B3;
    chain = (chain ^ (chain >> 32)) * 0xD6E8'FEB8'6659'FD93;
    return (chain ^ (chain >> 32)) + 1;
}

} // namespace

std::string ChunkWriter::wrap(ChunkKind kind, std::string_view content) {
    Output out;
    if (!chain_) {
        out.bytes = recording_signature;
        out.fixed(newest_recording_version);
        chain_ = chained(0, out.bytes);
    }
    const std::size_t head = out.bytes.size();
    out.fixed(static_cast<std::uint32_t>(content.size()));
    out.fixed(kind);
    chain_ = chained(*chain_, std::string_view(out.bytes).substr(head));
    out.fixed(static_cast<std::uint16_t>(*chain_));
    out.bytes += content;
    chain_ = chained(*chain_, content);
    out.fixed(static_cast<std::uint32_t>(*chain_));
    return std::move(out.bytes);
}

ChunkReader::ChunkReader(std::string_view file) : file_(file) {
    if (file.empty()) throw Unreadable("expected a recording, found an empty file");
    if (file.starts_with(snapshot_signature))
        throw Unreadable("it is a snapshot and not a recording; --load goes on from it");
    if (!recording_signature.starts_with(file.substr(0, recording_signature.size())))
        throw Unreadable("it is not a recording, or was copied as text; --record writes one");
    const std::size_t size = recording_signature.size() + sizeof(std::uint32_t);
    if (file.size() < size) return;
    const auto version = Input(file.substr(recording_signature.size())).fixed<std::uint32_t>();
    if (version > newest_recording_version)
        throw Unreadable(std::format("it is a recording of version {}, and this program reads them up to version {}",
                                     version, newest_recording_version));
    chain_ = chained(0, file.substr(0, size));
    rest_ = file.substr(size);
}

std::optional<ChunkReader::Chunk> ChunkReader::next() {
    // After a loss of power, a file may end in zeros where its last writes were to go.
    const auto refuse_unless_blank = [this](std::size_t from) {
        if (rest_.find_first_not_of('\0', from) == std::string_view::npos) return std::nullopt;
        throw_damaged(std::format("the checksum of the chunk at byte {} does not match", file_.size() - rest_.size()));
    };
    if (rest_.size() < chunk_head_size) return {};
    Input in(rest_);
    const auto size = in.fixed<std::uint32_t>();
    const auto kind = in.fixed<ChunkKind>();
    std::uint64_t chain = chained(chain_, rest_.substr(0, chunk_head_size - 2));
    if (in.fixed<std::uint16_t>() != static_cast<std::uint16_t>(chain)) return refuse_unless_blank(chunk_head_size - 2);
    if (in.rest().size() < std::size_t{size} + chunk_tail_size) return {};
    const std::string_view content = in.raw(size);
    chain = chained(chain, content);
    if (in.fixed<std::uint32_t>() != static_cast<std::uint32_t>(chain))
        return refuse_unless_blank(chunk_head_size + size);
    chain_ = chain;
    rest_ = in.rest();
    return Chunk{kind, content};
}

} // namespace orrery::replay
