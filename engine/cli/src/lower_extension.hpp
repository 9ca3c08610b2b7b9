#pragma once

#include <orrery/reflect/letter_case.hpp>

#include <filesystem>

namespace orrery::cli {

/// `.png` for `Shot.PNG`.
inline std::string lower_extension(const std::string& file) {
    std::string extension = std::filesystem::path(file).extension().string();
    for (char& c : extension) c = reflect::lower(c);
    return extension;
}

} // namespace orrery::cli
