#include <orrery/ecs/error.hpp>
#include <orrery/reflect/letter_case.hpp>
#include <orrery/reflect/look_alike.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/text_file.hpp>

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>

namespace orrery {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

enum class Conversion : std::uint8_t { Done, Unknown, Invalid, CutOff };

/// After a fault, `out` has what came before it.
Conversion convert_text(std::string_view in, const std::string& from, const std::string& to, std::string& out) {
    const iconv_t opened = iconv_open(to.c_str(), from.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) return Conversion::Unknown;
    const std::unique_ptr<void, decltype(&iconv_close)> owner(opened, iconv_close);
    char* next = const_cast<char*>(in.data());
    for (std::size_t left = in.size(); left != 0;) {
        char piece[16'384];
        char* end = piece;
        std::size_t room = sizeof piece;
        const int cause = iconv(opened, &next, &left, &end, &room) == SIZE_MAX ? errno : 0;
        out.append(piece, end);
        if (cause != 0 && cause != E2BIG) return cause == EINVAL ? Conversion::CutOff : Conversion::Invalid;
    }
    return Conversion::Done;
}

/// The encoding that the first bytes show; empty if they show none.
std::string_view evident_encoding(std::string_view bytes) {
    std::string shape(bytes.substr(0, 4));
    for (char& byte : shape) byte = byte == 0 ? '0' : 'x';
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || shape == "x000") return "UTF-32LE";
    if (bytes.starts_with("\0\0\xFE\xFF"sv) || shape == "000x") return "UTF-32BE";
    if (bytes.starts_with("\xFF\xFE") || shape.starts_with("x0")) return "UTF-16LE";
    if (bytes.starts_with("\xFE\xFF") || shape.starts_with("0x")) return "UTF-16BE";
    return bytes.starts_with(utf8_mark) ? "UTF-8" : "";
}

/// Whether a file whose declaration could be read a byte at a time is UTF-8 after all. Libraries that write XML to a
/// string declare UTF-16, whatever the string is then saved in.
bool means_utf8(std::string_view declared) {
    constexpr std::array starts{"utf"sv, "ucs"sv, "unicode"sv, "ascii"sv, "us-ascii"sv};
    const auto has = [&](std::string_view start) {
        return reflect::same_in_any_case(declared.substr(0, start.size()), start);
    };
    return declared.empty() || std::ranges::any_of(starts, has);
}

/// Moves the marks and the ending out of the text.
void trim_text(DecodedText& decoded) {
    std::string& text = decoded.text;
    // A tool that takes a mark for text adds a second one.
    std::size_t marks = 0;
    while (std::string_view(text).substr(marks).starts_with(utf8_mark)) marks += utf8_mark.size();
    decoded.form.mark = text.substr(0, marks);
    text.erase(0, marks);
    // More zeros than a terminator or padding are what a crash leaves in the place of a file's end.
    const std::size_t end = text.find_last_not_of("\0\x1A"sv) + 1;
    if (text.size() - end > 3) return;
    decoded.form.ending = text.substr(end);
    text.resize(end);
}

} // namespace

std::string TextForm::encode(std::string_view text) const {
    std::string whole = mark + std::string(text) + ending, bytes;
    if (encoding == "UTF-8") return whole;
    if (convert_text(whole, "UTF-8", encoding, bytes) != Conversion::Done)
        throw Error("the text cannot be written in " + encoding);
    return bytes;
}

std::expected<DecodedText, Diagnostic> decode_text(std::string bytes, std::string_view name,
                                                   std::string_view declared) {
    DecodedText decoded;
    std::string& encoding = decoded.form.encoding;
    if (const std::string_view evident = evident_encoding(bytes); !evident.empty())
        encoding = evident;
    else if (!means_utf8(declared))
        encoding = declared;

    Conversion outcome = Conversion::Done;
    if (encoding == "UTF-8")
        decoded.text = std::move(bytes);
    else if (encoding.contains('/') || reflect::same_in_any_case(encoding, "char")) // iconv's options, and the locale's
        outcome = Conversion::Unknown;
    else
        outcome = convert_text(bytes, encoding, "UTF-8", decoded.text);
    trim_text(decoded);
    if (outcome == Conversion::Done) return decoded;

    std::string message = outcome == Conversion::Unknown
                              ? "the encoding " + reflect::quote(encoding) + " is unknown; save the file as UTF-8"
                          : outcome == Conversion::CutOff ? "the " + encoding + " ends in the middle of a character"
                                                          : "the text is not valid " + encoding;
    return std::unexpected(error_in(decoded.text, decoded.text.size(), name, std::move(message)));
}

std::vector<TextPosition> positions_in(std::string_view text, std::span<const std::size_t> offsets) {
    std::vector<TextPosition> found;
    found.reserve(offsets.size());
    TextPosition here;
    std::size_t i = 0;
    for (const std::size_t offset : offsets) {
        for (; i < std::min(offset, text.size()); ++i) {
            if (text[i] == '\n' || (text[i] == '\r' && !text.substr(i + 1).starts_with('\n')))
                here = {here.line + 1, 1};
            else if ((text[i] & 0xC0) != 0x80)
                ++here.column;
        }
        found.push_back(here);
    }
    return found;
}

Diagnostic error_in(std::string_view text, std::size_t offset, std::string_view name, std::string message) {
    const TextPosition where = positions_in(text, {&offset, 1}).front();
    return {Severity::Error, std::string(name), where.line, where.column, std::move(message)};
}

std::string impostor_on_line(std::string_view text, std::size_t offset) {
    offset = std::min(offset, text.size());
    const std::size_t begin = text.substr(0, offset).find_last_of("\r\n") + 1;
    const std::string found = reflect::first_impostor(text.substr(begin, text.find_first_of("\r\n", offset) - begin));
    return found.empty() ? found : "; this line has " + found;
}

} // namespace orrery
