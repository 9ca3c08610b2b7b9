// The offsets are those of the OpenType specification.
#include <orrery/assets/font.hpp>
#include <orrery/scene/files.hpp>

#include <algorithm>
#include <format>
#include <optional>

namespace orrery {
namespace {

struct Damage {
    std::size_t at;
    std::string cause;
};

/// A part of the file. Reading past its end throws Damage.
struct Table {
    std::string name;
    std::string_view bytes;
    std::size_t start = 0;

    std::string_view part(std::size_t offset, std::size_t length) const {
        if (offset > bytes.size() || length > bytes.size() - offset)
            throw Damage{start + bytes.size(),
                         std::format("{} ends after {} bytes, and needs {}", name, bytes.size(), offset + length)};
        return bytes.substr(offset, length);
    }
    std::size_t number(std::size_t offset, std::size_t length) const {
        std::size_t value = 0;
        for (const char byte : part(offset, length)) value = value << 8 | static_cast<std::uint8_t>(byte);
        return value;
    }
    std::size_t number(std::size_t offset, std::size_t length, std::string_view what, std::size_t least,
                       std::size_t most) const {
        const std::size_t value = number(offset, length);
        if (value < least || value > most)
            throw Damage{start + offset,
                         std::format("{} gives {} as {}; expected {} to {}", name, what, value, least, most)};
        return value;
    }
};

class Directory {
public:
    explicit Directory(std::string_view bytes) : file_{"the file", bytes} {
        if (bytes.starts_with("ttcf")) start_ = file_.number(12, 4);
        const std::string_view version = file_.part(start_, 4);
        if (version == "wOFF" || version == "wOF2")
            throw Damage{start_, "it is a WOFF web font; convert it to TrueType or OpenType"};
        if (version != std::string_view("\0\1\0\0", 4) && version != "OTTO" && version != "true")
            throw Damage{start_, "it does not begin as a TrueType or OpenType file does"};
        records_ = file_.part(start_ + 12, file_.number(start_ + 4, 2) * record_size);
        for (std::size_t at = 0; at < records_.size(); at += record_size) table_at(at);
    }

    std::optional<Table> find(std::string_view tag) const {
        for (std::size_t at = 0; at < records_.size(); at += record_size)
            if (records_.substr(at, 4) == tag) return table_at(at);
        return {};
    }
    Table get(std::string_view tag) const {
        if (std::optional<Table> table = find(tag)) return *table;
        throw Damage{start_ + 12, std::format("the list of tables has no '{}'", tag)};
    }

private:
    static constexpr std::size_t record_size = 16;

    Table table_at(std::size_t at) const {
        std::string tag(records_.substr(at, 4));
        std::ranges::replace_if(tag, [](char c) { return c < ' ' || c > '~'; }, '?');
        const std::size_t record = start_ + 12 + at;
        const std::size_t offset = file_.number(record + 8, 4), length = file_.number(record + 12, 4);
        if (offset + length > file_.bytes.size())
            throw Damage{record, std::format("the table '{}' runs to byte {}, but the file has only {}", tag,
                                             offset + length, file_.bytes.size())};
        return {std::format("the table '{}'", tag), file_.bytes.substr(offset, length), offset};
    }

    Table file_;
    std::size_t start_ = 0;
    std::string_view records_;
};

void check_outlines(const Directory& tables, std::size_t glyphs) {
    if (const std::optional<Table> compact = tables.find("CFF ").or_else([&] { return tables.find("CFF2"); })) {
        compact->number(0, 1, "its version", 1, 2);
        return;
    }
    if (!tables.find("glyf")) throw Damage{12, "it has no outlines ('glyf' or 'CFF '); a font of bitmaps is not drawn"};
    const bool long_offsets = tables.get("head").number(50, 2, "the format of 'loca'", 0, 1) == 1;
    const Table places = tables.get("loca");
    const std::size_t width = long_offsets ? 4 : 2, end = tables.get("glyf").bytes.size() / (long_offsets ? 1 : 2);
    for (std::size_t glyph = 0; glyph < glyphs; ++glyph) places.number(glyph * width, width, "a glyph's place", 0, end);
}

void check_character_maps(const Table& maps) {
    const std::size_t count = maps.number(2, 2, "the number of maps", 1, 0xFFFF);
    for (std::size_t i = 0; i < count; ++i) maps.number(8 + i * 8, 4, "a map's place", 4, maps.bytes.size() - 2);
}

void check(Font& font) {
    const Directory tables(font.bytes);
    const Table head = tables.get("head");
    if (head.number(12, 4) != 0x5F0F3CF5) throw Damage{head.start + 12, "the table 'head' lacks its magic number"};
    font.units_per_em = static_cast<std::uint32_t>(head.number(18, 2, "the units of an em", 16, 16'384));
    font.glyphs = static_cast<std::uint32_t>(tables.get("maxp").number(4, 2, "the number of glyphs", 1, 0xFFFF));
    tables.get("hmtx").part(0, 4 * tables.get("hhea").number(34, 2, "the number of advances", 1, 0xFFFF));
    check_character_maps(tables.get("cmap"));
    check_outlines(tables, font.glyphs);
}

} // namespace

std::expected<Font, Diagnostic> Font::decode(std::string bytes, std::string file) {
    Font font{.file = std::move(file), .bytes = std::move(bytes)};
    try {
        check(font);
    } catch (const Damage& damage) {
        return std::unexpected(
            Diagnostic{.file = font.file,
                       .message = std::format("cannot read the font, at byte {}: {}", damage.at, damage.cause)});
    }
    return font;
}

std::expected<Font, Diagnostic> Font::read(const std::filesystem::path& file, Diagnostics&) {
    return read_file(file).and_then([&](std::string bytes) { return decode(std::move(bytes), file.string()); });
}

} // namespace orrery
