#pragma once

#include <orrery/scene/diagnostic.hpp>

#include <expected>
#include <filesystem>
#include <string_view>

namespace orrery {

inline constexpr std::size_t max_file_size = std::size_t{1} << 30;

/// A whole file or pipe. One past max_file_size is refused, unread if its size is known.
std::expected<std::string, Diagnostic> read_file(const std::filesystem::path& path);

/// Writes beside the target and then renames, so a crash or a full disk leaves the old file whole. Links are followed
/// and permissions kept. A device or a pipe is written directly.
[[nodiscard]] std::expected<void, Diagnostic> write_file(const std::filesystem::path& path, std::string_view content);

/// Tells, changing nothing, whether write_file could begin. Call it before the work whose result is to be written.
[[nodiscard]] std::expected<void, Diagnostic> check_writable(const std::filesystem::path& path);

} // namespace orrery
