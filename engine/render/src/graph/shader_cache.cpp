// A file is the hash of its remaining bytes, the whole key, and the shader. A driver may crash on damaged SPIR-V.
#include "shader_cache.hpp"

#include <orrery/app/user_folder.hpp>
#include <orrery/reflect/hash.hpp>
#include <orrery/scene/files.hpp>

#include <algorithm>
#include <cstring>
#include <format>

namespace orrery::render {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t hash_length = 16;
constexpr std::string_view extension = ".shader";

std::string hash_of(std::string_view bytes) {
    reflect::Hasher hasher;
    hasher.add_text(bytes);
    return std::format("{:016x}", hasher.value());
}

} // namespace

fs::path ShaderCache::users_folder() {
    return in_user_folder(UserFolder::Cache, "shaders");
}

SpirV ShaderCache::load(std::string_view key) const {
    const fs::path file = file_of(key);
    std::error_code ignored;
    if (folder_.empty() || !fs::is_regular_file(file, ignored)) return {};
    const std::string bytes = read_file(file).value_or("");
    if (bytes.size() <= hash_length + key.size()) return {};
    const std::string_view content = std::string_view(bytes).substr(hash_length);
    if (!bytes.starts_with(hash_of(content)) || !content.starts_with(key) || content[key.size()] != '\0') return {};

    const std::string_view code = content.substr(key.size() + 1);
    SpirV shader(code.size() / sizeof(std::uint32_t));
    if (!shader.empty()) std::memcpy(shader.data(), code.data(), std::span(shader).size_bytes());
    fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
    return shader;
}

void ShaderCache::store(std::string_view key, std::span<const std::uint32_t> shader) const {
    if (folder_.empty()) return;
    const fs::path file = file_of(key);
    std::error_code ignored;
    fs::create_directories(folder_, ignored);
    // write_file would write into a pipe, or through a link.
    if (!fs::is_regular_file(fs::symlink_status(file, ignored))) fs::remove(file, ignored);

    std::string content(key);
    content.append(1, '\0').append(reinterpret_cast<const char*>(shader.data()), shader.size_bytes());
    if (write_file(file, hash_of(content) + content)) trim();
}

fs::path ShaderCache::file_of(std::string_view key) const {
    return folder_ / hash_of(key).append(extension);
}

void ShaderCache::trim() const {
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    std::error_code error, ignored;
    for (fs::directory_iterator entry(folder_, error), end; !error && entry != end; entry.increment(error))
        if (entry->path().extension() == extension) files.emplace_back(entry->last_write_time(ignored), entry->path());
    if (files.size() <= max_files) return;
    std::ranges::sort(files, std::greater());
    for (const auto& [used, file] : std::span(files).subspan(max_files)) fs::remove(file, ignored);
}

} // namespace orrery::render
