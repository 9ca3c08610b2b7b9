#include "pack/pack_record.hpp"

#include "pack/copying.hpp"
#include "tool.hpp"

#include <orrery/scene/json.hpp>

namespace orrery::cli {

std::optional<PackRecord> PackRecord::read(const std::filesystem::path& folder) {
    const auto document = JsonDocument::open(folder / file_name);
    if (!document) return {};
    Diagnostics ignored;
    const reflect::Value root = document->read(ignored);
    if (!root["game"].is_string() || !root["files"].is_list()) return {};
    PackRecord record{.game = root["game"].string()};
    for (const reflect::Value& file : root["files"].items())
        if (file.is_string()) record.files.insert(file.string());
    return record;
}

void PackRecord::write(const std::filesystem::path& folder) const {
    reflect::Value root = reflect::Value::object();
    root.append("game", game);
    root.append("files", reflect::Value::List(files.begin(), files.end()));
    write_text(folder / file_name, to_json(root));
}

Program as_packed(Program program) {
    const std::filesystem::path file = program_file();
    const std::optional<PackRecord> record = PackRecord::read(file.parent_path());
    if (!record) return program;
    if (!program.path) program.name = file.filename();
    program.path = record->game.empty() ? "" : file.parent_path() / record->game;
    if (program.editor == editor_beside) program.editor = nullptr;
    return program;
}

} // namespace orrery::cli
