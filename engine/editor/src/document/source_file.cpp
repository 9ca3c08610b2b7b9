#include "document/source_file.hpp"

#include "document/json_patch.hpp"

#include <orrery/scene/json.hpp>

namespace orrery::editor {

std::expected<reflect::Value, Diagnostic> read_json(std::string bytes, std::string name) {
    const auto document = JsonDocument::parse(std::move(bytes), std::move(name));
    if (!document) return std::unexpected(document.error());
    Diagnostics diagnostics;
    reflect::Value content = document->read(diagnostics);
    if (!diagnostics.empty()) return std::unexpected(std::move(diagnostics.front()));
    return content;
}

SourceFile::SourceFile(std::string bytes) : file_(decode_text(std::move(bytes), {}).value()) {}

std::string SourceFile::text_for(const reflect::Value& content) const {
    return patch_json(file_.text, read_json(file_.text, {}).value(), content);
}

} // namespace orrery::editor
