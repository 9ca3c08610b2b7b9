#pragma once

#include <chrono>
#include <filesystem>
#include <vector>

namespace orrery::editor {

class Document;

/// Notices when another program adds, changes or removes a file that a document may use.
class AssetWatch {
public:
    using Clock = std::chrono::steady_clock;

    /// Whether one has since it last looked. It looks once a second at most, and more seldom in a large folder.
    bool changed(const Document& document, Clock::time_point now = Clock::now());

private:
    std::filesystem::path document_;
    std::vector<std::pair<std::string, std::filesystem::file_time_type>> files_;
    Clock::time_point next_look_;
};

} // namespace orrery::editor
