#include <orrery/app/user_folder.hpp>

#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>

namespace {

using namespace orrery;

// In a process of its own, so that the other tests keep their environment.
TEST(UserFolderDeathTest, IsUnderHomeUnlessItsVariableIsAWholePath) {
    const auto list_folders = [] {
        const auto print = [](UserFolder folder) { std::cerr << in_user_folder(folder, "x").string() << ';'; };
        setenv("HOME", "/home/ann", 1);
        setenv("XDG_DATA_HOME", "/data", 1);
        setenv("XDG_CONFIG_HOME", "relative", 1);
        setenv("XDG_STATE_HOME", "", 1);
        unsetenv("XDG_CACHE_HOME");
        for (const UserFolder folder : {UserFolder::Data, UserFolder::Config, UserFolder::State, UserFolder::Cache})
            print(folder);
        unsetenv("HOME");
        print(UserFolder::Cache);
        std::_Exit(0);
    };
    EXPECT_EXIT(list_folders(), testing::ExitedWithCode(0),
                "^/data/orrery/x;/home/ann/.config/orrery/x;/home/ann/.local/state/orrery/x;"
                "/home/ann/.cache/orrery/x;;$");
}

} // namespace
