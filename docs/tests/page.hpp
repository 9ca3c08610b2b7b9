// The README and the manual's pages, taken apart.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <vector>

namespace manual {

inline const std::filesystem::path root = ORRERY_ROOT;

/// A fenced block. Its first line is "```language label", and readers see neither word.
struct Block {
    std::string language;
    std::string label;
    std::string text;
    /// The page and the line, for messages.
    std::string place;

    /// Whether the label is a file's name, and not a kind of JSON.
    bool is_file() const { return label.contains('.'); }
};

struct Page {
    /// Reads the file at that path from the root. Throws if there is none, or if a block is not closed.
    explicit Page(std::string path_from_root);

    /// Whether a block is of that language.
    bool has(std::string_view language) const;

    /// Whether its blocks need an installed engine or a packed game, which only the tests of packaging have.
    bool needs_packaging() const { return path == "docs/install.md" || path == "docs/shipping.md"; }

    std::string path;
    std::vector<Block> blocks;
    /// The lines outside the blocks.
    std::vector<std::string> prose;
};

std::ostream& operator<<(std::ostream& out, const Page& page);

/// The README, and then the files of docs/ by name.
std::vector<Page> pages();

/// A page's path as a test's name.
std::string test_name(const Page& page);

std::vector<std::string> lines_of(const std::string& text);
std::string text_of(const std::filesystem::path& file);

} // namespace manual
