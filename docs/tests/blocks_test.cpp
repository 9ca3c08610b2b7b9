// That no block of the manual escapes the tests, and the blocks of C++.
#include "page.hpp"

#include <gtest/gtest.h>

#include <set>

namespace manual {
namespace {

std::string unindented(const std::string& text) {
    std::string flat = "\n";
    for (std::string& line : lines_of(text)) flat += line.erase(0, line.find_first_not_of(' ')) + '\n';
    return flat;
}

bool is_tested(const Page& page, const Block& block) {
    static const std::set<std::string> unlabelled{"cpp", "sh", "console", "text"};
    static const std::set<std::string> kinds_of_json{"scene", "entities", "project", "input", "dump"};
    if (page.needs_packaging()) return !block.language.empty();
    if (block.language == "json") return block.is_file() || kinds_of_json.contains(block.label);
    if (block.language == "lua" || block.language == "js") return block.label.ends_with('.' + block.language);
    if (block.language == "cmake") return page.path == "docs/packages.md" && block.is_file();
    return unlabelled.contains(block.language) && block.label.empty();
}

TEST(Manual, HasOnlyBlocksOfAKindThatIsTested) {
    for (const Page& page : pages())
        for (const Block& block : page.blocks)
            EXPECT_TRUE(is_tested(page, block)) << block.place << ": see \"The manual\" in docs/architecture.md";
}

TEST(Manual, ShowsOnlyCppThatIsInASample) {
    std::string samples;
    for (const auto& file : std::filesystem::directory_iterator(root / "docs/samples"))
        samples += unindented(text_of(file));
    int blocks = 0;
    for (const Page& page : pages()) {
        for (const Block& block : page.blocks) {
            if (block.language != "cpp") continue;
            EXPECT_TRUE(samples.contains(unindented(block.text))) << block.place << " is in no file of docs/samples";
            ++blocks;
        }
    }
    EXPECT_GT(blocks, 0);
}

} // namespace
} // namespace manual
