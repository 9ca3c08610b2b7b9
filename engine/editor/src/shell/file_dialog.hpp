#pragma once

#include "shell/file_choice.hpp"

namespace orrery::editor {

class Document;

/// Answers the questions of a FileFlow that need a path.
class FileDialog {
public:
    void draw(FileFlow& flow, const Document& document);

private:
    void start(const Document& document);
    void enter(const std::filesystem::path& folder);
    /// True if a file was double-clicked.
    bool list();

    FileFlow::Question asked_ = FileFlow::Question::None;
    std::filesystem::path folder_;
    std::expected<std::vector<FolderEntry>, std::string> entries_;
    std::string name_;
    bool wants_focus_ = false;
    /// The file whose replacing was asked for once, and waits to be asked for again.
    std::filesystem::path warned_of_;
};

} // namespace orrery::editor
