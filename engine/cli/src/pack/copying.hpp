// Each of these throws an Error that names the file and the cause.
#pragma once

#include <orrery/reflect/value.hpp>

#include <filesystem>

namespace orrery::cli {

/// Follows links and makes folders. Anyone may read the copy, and run it if its owner could run the original.
void copy_for_players(const std::filesystem::path& from, const std::filesystem::path& to);
void write_text(const std::filesystem::path& file, std::string_view text);
reflect::Value read_json(const std::filesystem::path& file);

/// Whether `path` is `folder` or below it, by their spelling alone.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

} // namespace orrery::cli
