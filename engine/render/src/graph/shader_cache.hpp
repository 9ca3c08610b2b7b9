#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace orrery::render {

using SpirV = std::vector<std::uint32_t>;

/// Compiled shaders on disk, one a file, which processes may share. It never fails: what cannot be written is not
/// kept, and what is damaged is not there.
class ShaderCache {
public:
    /// Beyond so many, those that were used longest ago are deleted.
    static constexpr std::size_t max_files = 512;

    /// `orrery/shaders` in XDG_CACHE_HOME or else in `~/.cache`. Empty if neither is known.
    static std::filesystem::path users_folder();

    /// With an empty path it keeps nothing. The folder is made on the first store.
    explicit ShaderCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// What was stored under that very key, or nothing.
    SpirV load(std::string_view key) const;
    void store(std::string_view key, std::span<const std::uint32_t> shader) const;

private:
    std::filesystem::path file_of(std::string_view key) const;
    void trim() const;

    std::filesystem::path folder_;
};

} // namespace orrery::render
