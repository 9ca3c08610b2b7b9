#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <vector>

namespace orrery::cli {

/// Runs a program with no shell and no input, copies all that it prints to `output`, and tells whether it succeeded.
/// A first word with no slash is looked for on the PATH. Throws an Error if it cannot be started.
bool run_tool(std::vector<std::string> command, std::ostream& output);

/// The file of the running program.
std::filesystem::path program_file();

} // namespace orrery::cli
