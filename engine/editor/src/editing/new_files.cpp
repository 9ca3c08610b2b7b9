#include "editing/new_files.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/scene/files.hpp>

#include <algorithm>
#include <format>

namespace orrery::editor {
namespace {

constexpr std::string_view first_lua = R"(function init(entity)
end

function update(entity, dt)
end
)";

constexpr std::string_view first_javascript = R"(function init(entity) {
}

function update(entity, dt) {
}
)";

std::string stem_for(std::string_view name) {
    constexpr std::size_t longest = 64;
    std::string stem;
    while (!name.empty() && stem.size() < longest) {
        const std::size_t length = reflect::utf8_length(name);
        const bool kept = length > 1 || (length == 1 && (std::isalnum(name[0]) || name[0] == '-'));
        stem += kept ? name.substr(0, length) : "_";
        name.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return stem.empty() ? "new" : stem;
}

} // namespace

std::optional<std::string> write_new_file(Context& context, std::string_view folder, std::string_view name,
                                          std::string_view ending, std::string_view text) {
    if (context.document().file().empty()) {
        context.console().add(log::Level::Warning, "Not done: save the scene first, so that it has a folder.");
        return {};
    }
    const std::filesystem::path root = context.document().root().folder;
    const std::string stem = stem_for(name);
    std::error_code ignored;
    std::string path = std::format("{}/{}.{}", folder, stem, ending);
    for (int number = 2; std::filesystem::exists(root / path, ignored); ++number)
        path = std::format("{}/{}_{}.{}", folder, stem, number, ending);
    std::filesystem::create_directories(root / folder, ignored);
    const auto written = write_file(root / path, text);
    if (written) return path;
    context.console().add(written.error());
    return {};
}

std::optional<std::string> write_new_script(Context& context, std::string_view name, ScriptLanguage language) {
    const bool is_lua = language == ScriptLanguage::Lua;
    auto path = write_new_file(context, "scripts", name, is_lua ? "lua" : "js", is_lua ? first_lua : first_javascript);
    if (path) context.console().add(log::Level::Info, "Wrote " + *path + ". Open it in a text editor.");
    return path;
}

} // namespace orrery::editor
