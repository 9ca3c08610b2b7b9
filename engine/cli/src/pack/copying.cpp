#include "pack/copying.hpp"

#include <orrery/ecs/error.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/json.hpp>

namespace orrery::cli {

namespace fs = std::filesystem;

void copy_for_players(const fs::path& from, const fs::path& to) {
    std::error_code error;
    const bool runs = (fs::status(from, error).permissions() & fs::perms::owner_exec) != fs::perms::none;
    if (!error) fs::create_directories(to.parent_path(), error);
    if (!error) fs::copy_file(from, to, error);
    if (!error) fs::permissions(to, static_cast<fs::perms>(runs ? 0755 : 0644), error);
    if (error) throw Error("cannot copy " + from.string() + " to " + to.string() + ": " + error.message());
}

void write_text(const fs::path& file, std::string_view text) {
    if (const auto written = write_file(file, text); !written) throw Error(written.error().placed_message());
}

reflect::Value read_json(const fs::path& file) {
    const auto document = JsonDocument::open(file);
    if (!document) throw Error(document.error().placed_message());
    Diagnostics ignored;
    return document->read(ignored);
}

bool is_within(const fs::path& path, const fs::path& folder) {
    const fs::path way = path.lexically_normal().lexically_relative(folder.lexically_normal());
    return !way.empty() && *way.begin() != "..";
}

} // namespace orrery::cli
