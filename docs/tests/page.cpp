#include "page.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace manual {

Page::Page(std::string path_from_root) : path(std::move(path_from_root)) {
    bool in_block = false;
    int number = 0;
    for (const std::string& line : lines_of(text_of(root / path))) {
        ++number;
        const std::size_t start = line.find_first_not_of(' ');
        if (start != std::string::npos && line.compare(start, 3, "```") == 0) {
            in_block = !in_block;
            if (!in_block) continue;
            Block& block = blocks.emplace_back();
            block.place = path + ':' + std::to_string(number);
            std::istringstream(line.substr(start + 3)) >> block.language >> block.label;
        } else if (in_block) {
            blocks.back().text += line + '\n';
        } else {
            prose.push_back(line);
        }
    }
    if (in_block) throw std::runtime_error(blocks.back().place + ": the block is not closed");
}

bool Page::has(std::string_view language) const {
    return std::ranges::any_of(blocks, [&](const Block& block) { return block.language == language; });
}

std::ostream& operator<<(std::ostream& out, const Page& page) {
    return out << page.path;
}

std::vector<Page> pages() {
    std::vector<Page> all{Page("README.md")};
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(root / "docs"))
        if (file.extension() == ".md") all.emplace_back("docs/" + file.filename().string());
    std::ranges::sort(all, {}, &Page::path);
    return all;
}

std::string test_name(const Page& page) {
    std::string name = std::filesystem::path(page.path).stem();
    std::ranges::replace(name, '-', '_');
    return name;
}

std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

std::string text_of(const std::filesystem::path& file) {
    const std::ifstream stream(file, std::ios::binary);
    if (!stream) throw std::runtime_error("cannot read " + file.string());
    std::ostringstream text;
    text << stream.rdbuf();
    return text.str();
}

} // namespace manual
