// packed.json, beside the program of a packed game.
#pragma once

#include <orrery/cli.hpp>

#include <filesystem>
#include <set>

namespace orrery::cli {

struct PackRecord {
    static constexpr std::string_view file_name = "packed.json";

    /// What the program plays, from the pack's folder. Empty for a game that its module builds.
    std::string game;
    /// All that was written, so that replacing the pack deletes nothing else. Each is made printable, as a name
    /// need not be UTF-8.
    std::set<std::string> files;

    /// Empty if the folder has none that can be read.
    static std::optional<PackRecord> read(const std::filesystem::path& folder);
    /// Throws an Error if it cannot.
    void write(const std::filesystem::path& folder) const;
};

/// The program as it is or, if it runs from a pack, as that game's own.
Program as_packed(Program program);

} // namespace orrery::cli
