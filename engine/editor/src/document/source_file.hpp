#pragma once

#include <orrery/reflect/value.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <expected>

namespace orrery::editor {

/// What JSON bytes say. A key that is given twice is an error, as only one of its values could be kept.
std::expected<reflect::Value, Diagnostic> read_json(std::string bytes, std::string name);

/// A JSON file as it was read, which later content is written over.
class SourceFile {
public:
    /// `read_json` must have accepted the bytes.
    explicit SourceFile(std::string bytes);

    /// UTF-8: see patch_json.
    std::string text_for(const reflect::Value& content) const;
    /// The same in the file's own encoding, with its byte-order mark.
    std::string bytes_for(const reflect::Value& content) const { return mark_ + encoded(text_for(content)); }

private:
    enum class Encoding : std::uint8_t { Utf8, Utf16Little, Utf16Big };

    std::string encoded(std::string text) const;

    std::string text_;
    std::string mark_;
    Encoding encoding_ = Encoding::Utf8;
};

} // namespace orrery::editor
