#include "document/source_file.hpp"

#include "document/json_patch.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/scene/unsaved.hpp>

namespace orrery::editor {

std::expected<reflect::Value, Diagnostic> read_json(std::string bytes, std::string name) {
    const auto document = JsonDocument::parse(std::move(bytes), std::move(name));
    if (!document) return std::unexpected(document.error());
    Diagnostics diagnostics;
    reflect::Value content = document->read(diagnostics);
    if (!diagnostics.empty()) return std::unexpected(std::move(diagnostics.front()));
    return content;
}

SourceFile::SourceFile(std::string bytes) : text_(json_as_utf8(bytes)) {
    if (bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0'))
        encoding_ = Encoding::Utf16Big;
    else if (bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[1] == '\0'))
        encoding_ = Encoding::Utf16Little;
    mark_ = bytes.substr(0, bytes.size() - encoded(text_).size());
}

std::string SourceFile::text_for(const reflect::Value& content) const {
    return patch_json(text_, read_json(text_, {}).value(), content);
}

std::string SourceFile::encoded(std::string text) const {
    if (encoding_ == Encoding::Utf8) return text;
    std::string bytes;
    const auto put = [&](char32_t unit) {
        const char high = static_cast<char>(unit >> 8), low = static_cast<char>(unit);
        bytes.append({encoding_ == Encoding::Utf16Big ? high : low, encoding_ == Encoding::Utf16Big ? low : high});
    };
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t length = std::max<std::size_t>(reflect::utf8_length(rest), 1);
        char32_t code = static_cast<unsigned char>(rest[0]) & (length == 1 ? 0x7FU : 0x7FU >> length);
        for (std::size_t i = 1; i < length; ++i) code = code << 6 | (static_cast<unsigned char>(rest[i]) & 0x3FU);
        rest.remove_prefix(length);
        if (code >= 0x10000) put(0xD800 + ((code - 0x10000) >> 10));
        put(code >= 0x10000 ? 0xDC00 + (code & 0x3FF) : code);
    }
    return bytes;
}

} // namespace orrery::editor
