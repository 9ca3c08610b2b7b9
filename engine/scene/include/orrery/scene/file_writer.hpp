#pragma once

#include <orrery/scene/diagnostic.hpp>

#include <expected>
#include <filesystem>
#include <memory>
#include <string_view>

namespace orrery {

/// Does what write_file does, a piece at a time. Unless `finish` succeeds, the old file stays whole.
class FileWriter {
public:
    static std::expected<FileWriter, Diagnostic> open(const std::filesystem::path& path);
    FileWriter(FileWriter&& other) noexcept;
    ~FileWriter();

    [[nodiscard]] std::expected<void, Diagnostic> write(std::string_view piece);
    /// Replaces the old file with what there is so far. Later pieces are in the file as soon as they are written.
    [[nodiscard]] std::expected<void, Diagnostic> publish();
    /// Call it once, and last. `header` replaces the first bytes, except in a device or a pipe.
    [[nodiscard]] std::expected<void, Diagnostic> finish(std::string_view header = {});

private:
    struct State;
    explicit FileWriter(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace orrery
