#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;

const fs::path root = ORRERY_ROOT;

/// The file with the indentation of each line taken off.
std::string unindented(const fs::path& path) {
    std::string text = "\n";
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) text += line.erase(0, line.find_first_not_of(' ')) + '\n';
    return text;
}

std::vector<fs::path> pages() {
    std::vector<fs::path> all{root / "README.md"};
    for (const fs::path& path : fs::directory_iterator(root / "docs"))
        if (path.extension() == ".md") all.push_back(path);
    return all;
}

std::vector<std::string> between(const std::string& text, const std::string& open, const std::string& close) {
    std::vector<std::string> found;
    for (std::size_t at = text.find(open); at != std::string::npos; at = text.find(open, at)) {
        at += open.size();
        found.push_back(text.substr(at, text.find(close, at) - at));
    }
    return found;
}

TEST(Manual, ShowsOnlyCodeThatIsInASample) {
    std::string samples;
    for (const fs::path& path : fs::directory_iterator(root / "docs/samples")) samples += unindented(path);
    int blocks = 0;
    for (const fs::path& page : pages()) {
        for (const std::string& block : between(unindented(page), "```cpp", "```")) {
            EXPECT_NE(samples.find(block), std::string::npos) << page << block;
            ++blocks;
        }
    }
    EXPECT_GT(blocks, 0);
}

TEST(Manual, LinksOnlyToFilesThatExist) {
    for (const fs::path& page : pages()) {
        std::string prose = unindented(page);
        for (const std::string& block : between(prose, "```cpp", "```")) prose.erase(prose.find(block), block.size());
        for (const std::string& link : between(prose, "](", ")")) {
            const bool local = link.find("://") == std::string::npos;
            EXPECT_TRUE(!local || fs::exists(page.parent_path() / link.substr(0, link.find('#'))))
                << page << ": " << link;
        }
    }
}

} // namespace
