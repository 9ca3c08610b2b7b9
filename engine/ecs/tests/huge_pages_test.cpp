#include "fixtures.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>

namespace orrery::test {
namespace {

/// Whether Linux lists the advice among the flags of the mapping that holds the address.
bool asks_for_huge_pages(const void* address) {
    const auto place = reinterpret_cast<std::uintptr_t>(address);
    std::ifstream mappings("/proc/self/smaps");
    bool within = false;
    for (std::string line; std::getline(mappings, line);) {
        std::uintptr_t begin = 0, end = 0;
        char dash = 0;
        if (std::istringstream(line) >> std::hex >> begin >> dash >> end && dash == '-')
            within = begin <= place && place < end;
        else if (within && line.starts_with("VmFlags:"))
            return line.find(" hg") != std::string::npos;
    }
    return false;
}

TEST(HugePages, AreAskedForByALongColumnAsItGrows) {
    if (!std::filesystem::exists("/sys/kernel/mm/transparent_hugepage")) GTEST_SKIP() << "the system has none";
    struct Wide {
        int values[256];
    };
    World world;
    const Entity first = world.spawn(Wide{{7}});
    for (int megabytes = 0; megabytes < 20; ++megabytes) world.spawn_batch(1024, Wide{});
    const Entity last = world.spawn(Wide{{9}});

    EXPECT_TRUE(asks_for_huge_pages(&world.get<Wide>(first)));
    EXPECT_TRUE(asks_for_huge_pages(&world.get<Wide>(last)));
    EXPECT_EQ(world.get<Wide>(first).values[0], 7);
    EXPECT_FALSE(asks_for_huge_pages(&world)) << "the stack did not ask";
}

} // namespace
} // namespace orrery::test
