#include "outline.hpp"

#include "lines.hpp"

#include <algorithm>

namespace orrery::scripting::lua {

std::string chunk_of(const Source& source) {
    return source.text.starts_with('#') ? "--" + source.text : source.text;
}

std::string path_of_module(std::string_view name) {
    std::string path(name.substr(0, 4096));
    if (!path.contains('/') && !path.contains('\\') && !path.ends_with(".lua")) std::ranges::replace(path, '.', '/');
    return path;
}

Outline outline_of(const Source& source) {
    const std::string chunk = chunk_of(source);
    Outline outline{source.name, words_in(chunk), entry_points(chunk)};
    for (Lines lines(chunk); const std::string_view name : required_in(chunk))
        outline.imports.push_back({path_of_module(name), ".lua", lines.of(name)});
    for (Lines lines(chunk); const std::string_view name : local_among(chunk, outline.entry_points))
        outline.unreachable.emplace(name, lines.of(name));
    return outline;
}

} // namespace orrery::scripting::lua
