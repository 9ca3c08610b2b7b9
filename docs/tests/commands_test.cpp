// The blocks of shell commands. Those of the tutorial and of packages need their pages' files, and have tests of their
// own.
#include "desk.hpp"

#include <gtest/gtest.h>

namespace manual {
namespace {

std::vector<Page> pages_of_commands() {
    std::vector<Page> all = pages();
    std::erase_if(all, [](const Page& page) {
        return (!page.has("sh") && !page.has("console")) || page.path == "docs/first-game.md" ||
               page.path == "docs/packages.md" || page.needs_packaging();
    });
    return all;
}

using ShellBlocks = testing::TestWithParam<Page>;

TEST_P(ShellBlocks, WorkAsTyped) {
    const Desk desk;
    for (const Block& block : GetParam().blocks)
        if (block.language == "sh" || block.language == "console") desk.type(block);
}

INSTANTIATE_TEST_SUITE_P(Manual, ShellBlocks, testing::ValuesIn(pages_of_commands()),
                         [](const auto& test) { return test_name(test.param); });

TEST(ShownOutput, MustMatchLineForLineButForDots) {
    EXPECT_TRUE(shows("a\n...\nd\n", "a\nb\nc\nd\n"));
    EXPECT_TRUE(shows("a\n...\n", "a\n"));
    EXPECT_FALSE(shows("a\nc\n", "a\nb\nc\n"));
    EXPECT_FALSE(shows("a\n", "a\nb\n"));
    EXPECT_FALSE(shows("...\nb\n", "a\n"));
}

} // namespace
} // namespace manual
