#include "harness/bundle.hpp"

#include "harness/sandbox.hpp"

namespace orrery::fuzz {

std::vector<std::string> split_bundle(std::string_view bundle) {
    std::vector<std::string> files;
    for (std::size_t end = 0; (end = bundle.find('\f')) != std::string_view::npos; bundle.remove_prefix(end + 1))
        files.emplace_back(bundle.substr(0, end));
    files.emplace_back(bundle);
    return files;
}

std::string join_bundle(std::span<const std::string> files) {
    std::string bundle;
    for (const std::string& file : files) bundle.append(&file == files.data() ? "" : "\f").append(file);
    return bundle;
}

void write_bundle(std::string_view bundle, std::span<const std::string_view> names) {
    const std::vector<std::string> files = split_bundle(bundle);
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i == 0 || (i < files.size() && !files[i].empty()))
            write_in_sandbox(names[i], files[i]);
        else
            std::filesystem::remove(sandbox() / names[i]);
    }
}

} // namespace orrery::fuzz
