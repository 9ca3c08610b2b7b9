#pragma once

#include <orrery/reflect/value.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <expected>
#include <filesystem>

namespace orrery {

/// What `orrery inspect` says of a Tiled map. Its images need not exist, but its tilesets and templates must.
std::expected<reflect::Value, Diagnostic> map_facts(const std::filesystem::path& file, Diagnostics& warnings);

} // namespace orrery
