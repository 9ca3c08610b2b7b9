#pragma once

#include <expected>
#include <filesystem>
#include <string>

namespace orrery::scene {

/// Whether the bytes are all of a shared library. Loading one that is cut off would end the process.
bool is_whole_library(std::string_view bytes);

/// Loads a library for the rest of the process, and finds a C function in it. The error is the cause in a few words.
std::expected<void*, std::string> load_function(const std::filesystem::path& library, const std::string& name);

/// A C function that the program itself offers to libraries, or null.
void* program_function(const char* name);

} // namespace orrery::scene
