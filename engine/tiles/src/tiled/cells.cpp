// A tile layer's cells, in each of Tiled's encodings.
#include "reader.hpp"

#include <orrery/assets/base64.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/text_file.hpp>

#include <zlib.h>
#include <zstd.h>

#include <charconv>

namespace orrery::tiles {
namespace {

enum class Compression : std::uint8_t { None, Zlib, Gzip, Zstd };

/// The cells of a layer or of a chunk as they are read. It takes memory only for those that have come.
class Rows {
public:
    Rows(Cell first, Cell size, const KnownTiles& known, TileCells& into)
        : first_(first), size_(size), known_(known), into_(into) {}

    void add(TileRef tile, const Node& at, std::size_t byte = 0) {
        if (rows_ == size_.y || size_.x == 0) at.fail(wrong_count(size_.x, size_.y, "more"), byte);
        if (tile != last_ && !known_.accepts(tile))
            at.fail(unknown_tile(tile, first_ + Cell(row_.size(), rows_)), byte);
        row_.push_back(last_ = tile);
        if (std::ssize(row_) < size_.x) return;
        into_.set_row(first_ + Cell(0, rows_++), row_);
        row_.clear();
    }

    void finish(const Node& at) const {
        if (rows_ != size_.y && size_.x != 0)
            at.fail(wrong_count(size_.x, size_.y, std::to_string(std::size_t{1} * rows_ * size_.x + row_.size())));
    }

private:
    Cell first_, size_;
    const KnownTiles& known_;
    TileCells& into_;
    std::vector<TileRef> row_;
    int rows_ = 0;
    TileRef last_ = 0;
};

void read_csv(const Node& data, Rows& rows) {
    const std::string_view text = data.text();
    const auto skip = [&](std::size_t at) {
        while (at < text.size() && text[at] > 0 && text[at] <= ' ') ++at;
        return at;
    };
    const auto fail = [&](std::string_view what, std::size_t at) {
        const std::string_view found = text.substr(at, text.find_first_of(", \t\r\n", at + 1) - at);
        data.fail(std::format("expected {}, found {}{}", what, reflect::quote(found), impostor_on_line(found, 0)), at);
    };
    for (std::size_t at = skip(0); at < text.size();) {
        TileRef tile = 0;
        const auto [end, error] = std::from_chars(text.data() + at, text.data() + text.size(), tile);
        if (error != std::errc() || std::string_view(".eEx").contains(*end)) fail("a tile's number", at);
        rows.add(tile, data, at);
        at = skip(end - text.data());
        if (at == text.size()) break;
        if (text[at] != ',') fail("a comma", at);
        at = skip(at + 1);
    }
}

std::string from_base64(const Node& data) {
    auto bytes = decode_base64(data.text());
    if (!bytes) data.fail(std::move(bytes.error().message), bytes.error().at);
    return std::move(*bytes);
}

/// Takes the bytes in pieces of any size. Since Rows refuses a cell too many, data that would unpack to more than its
/// layer is never unpacked further.
class Bytes {
public:
    Bytes(const Node& data, Rows& rows) : data_(data), rows_(rows) {}

    void add(std::string_view bytes) {
        for (const char byte : bytes) {
            tile_ = tile_ >> 8 | TileRef{static_cast<std::uint8_t>(byte)} << 24;
            if (++count_ % sizeof(TileRef) == 0) rows_.add(tile_, data_);
        }
    }
    void finish() const {
        rows_.finish(data_);
        if (count_ % sizeof(TileRef) != 0) data_.fail("the data ends in the middle of a cell");
    }

private:
    const Node& data_;
    Rows& rows_;
    TileRef tile_ = 0;
    std::size_t count_ = 0;
};

using Piece = std::array<char, 16'384>;

void unpack_zlib(std::string packed, const Node& data, Bytes& out) {
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(packed.data()), .avail_in = static_cast<uInt>(packed.size())};
    // 32 lets it tell zlib's header from gzip's.
    if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);
    Piece piece;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = piece.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if (status == Z_BUF_ERROR) data.fail("the compressed data is cut off");
        if (status != Z_OK && status != Z_STREAM_END)
            data.fail(std::format("the compressed data is damaged: {}", stream.msg ? stream.msg : zError(status)));
        out.add({piece.data(), piece.size() - stream.avail_out});
    }
    if (stream.avail_in != 0) data.fail("the compressed data is followed by more");
}

void unpack_zstd(std::string_view packed, const Node& data, Bytes& out) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_inBuffer input{packed.data(), packed.size(), 0};
    Piece piece;
    for (;;) {
        ZSTD_outBuffer output{piece.data(), piece.size(), 0};
        const std::size_t left = ZSTD_decompressStream(context.get(), &output, &input);
        if (ZSTD_isError(left)) data.fail(std::format("the compressed data is damaged: {}", ZSTD_getErrorName(left)));
        out.add({piece.data(), output.pos});
        if (input.pos < input.size) continue;
        if (left == 0) return;
        if (output.pos < output.size) data.fail("the compressed data is cut off");
    }
}

} // namespace

void Reader::read_chunk(Node chunk, Node layer_node, Cell size, TileCells& into) {
    const Cell first(chunk["x"].integer(INT_MIN, INT_MAX - std::max(size.x - 1, 0)),
                     chunk["y"].integer(INT_MIN, INT_MAX - std::max(size.y - 1, 0)));
    cells_ += std::uint64_t{1} * size.x * size.y;
    // Memory comes in blocks, of which a layer one cell wide would waste most.
    blocks_ += (std::uint64_t{15} + size.x) / 16 * ((std::uint64_t{15} + size.y) / 16);
    if (cells_ > max_map_cells) chunk.fail(too_many_cells);
    if (blocks_ > max_map_cells / 128) chunk.fail(std::format("counted in blocks of 16 x 16, {}", too_many_cells));

    const bool base64 = layer_node["encoding"].one_of({"csv", "base64"}) == 1;
    const auto compression = Compression(layer_node["compression"].one_of({"", "zlib", "gzip", "zstd"}));
    const Node data = chunk.need("data");
    Rows rows(first, size, known_, into);
    if (!data.value().is_string()) {
        for (const Node item : data.items()) rows.add(static_cast<TileRef>(item.integer(0, UINT32_MAX)), item);
    } else if (!base64) {
        read_csv(data, rows);
    } else {
        Bytes bytes(data, rows);
        if (compression == Compression::None)
            bytes.add(from_base64(data));
        else if (compression == Compression::Zstd)
            unpack_zstd(from_base64(data), data, bytes);
        else
            unpack_zlib(from_base64(data), data, bytes);
        bytes.finish();
    }
    rows.finish(data);
}

void Reader::read_cells(Node node, MapLayer& layer) {
    for (const Node chunk : node["chunks"].items()) {
        const Cell size(chunk.need("width").integer(0, INT_MAX), chunk.need("height").integer(0, INT_MAX));
        read_chunk(chunk, node, size, layer.cells);
    }
    const reflect::Value& data = node["data"].value();
    const bool blank = data.is_null() || data == reflect::Value::list() ||
                       (data.is_string() && data.string().find_first_not_of(white_space) == std::string::npos);
    if (blank && (map_.infinite || node["chunks"])) return;
    layer.width = static_cast<int>(node["width"].integer(0, INT_MAX, map_.width));
    layer.height = static_cast<int>(node["height"].integer(0, INT_MAX, map_.height));
    read_chunk(node, node, {layer.width, layer.height}, layer.cells);
}

} // namespace orrery::tiles
