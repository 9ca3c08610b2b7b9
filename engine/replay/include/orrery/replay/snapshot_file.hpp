// Snapshots on disk: compressed, checksummed, and with a description of each type, so that they outlive the code.
#pragma once

#include <orrery/replay/snapshot.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <expected>
#include <filesystem>
#include <optional>

namespace orrery {

inline constexpr std::uint32_t newest_snapshot_version = 1;

/// The bytes of a file, for a snapshot that came from `app`. Throws Error naming what no file can hold: a component or
/// an unread event that is not registered.
std::string encode_snapshot(const App& app, const Snapshot& snapshot);

/// A snapshot that `app` can restore, or none with an error in `problems`, which calls the bytes `name`. What the game
/// no longer has is left out with a warning. The App is only read.
std::optional<Snapshot> decode_snapshot(const App& app, std::string_view bytes, std::string_view name,
                                        Diagnostics& problems);

/// Takes a snapshot and writes it as write_file does, so that a crash or a full disk leaves the old file whole.
[[nodiscard]] std::expected<void, Diagnostic> save_snapshot(const App& app, const std::filesystem::path& path);

/// Reads, decodes and restores. If there is an error among the problems, the App is untouched. With `strict`, warnings
/// are errors.
[[nodiscard]] Diagnostics load_snapshot(App& app, const std::filesystem::path& path, bool strict = false);

} // namespace orrery
