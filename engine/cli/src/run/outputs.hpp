#pragma once

#include "commands.hpp"

#include <filesystem>

namespace orrery::cli {

/// The files that a run is to write. Their faults are found before it starts.
class Outputs {
public:
    /// Throws UsageError if two are the same, or if a screenshot or a mix is named as another kind of file.
    Outputs(const RunOptions& options, const Console& console);

    /// Prints the cause if one cannot be written.
    bool writable() const;
    /// Throws UsageError if one of them is that file, which the message calls `what`. The option `except` may be.
    void protect(const std::filesystem::path& input, std::string_view what, std::string_view except = {}) const;
    bool has_standard_output() const;
    /// Replaces the file whole, or prints the cause and leaves it. `-` is standard output.
    bool write(const std::string& output, const std::string& content) const;

private:
    struct Output {
        const char* option;
        std::string name;
    };

    std::vector<Output> outputs_;
    const Console& console_;
};

} // namespace orrery::cli
