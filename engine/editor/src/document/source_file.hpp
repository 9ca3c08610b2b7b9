#pragma once

#include <orrery/reflect/value.hpp>
#include <orrery/scene/text_file.hpp>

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
    std::string bytes_for(const reflect::Value& content) const { return file_.form.encode(text_for(content)); }

private:
    DecodedText file_;
};

} // namespace orrery::editor
