// The page on packages, followed from top to bottom with the real compiler.
#include "page_game.hpp"

#include <gtest/gtest.h>

namespace manual {
namespace {

TEST(PackagesPage, ItsPackageBuildsAndPlaysLoadedAndLinkedIn) {
    const Page page("docs/packages.md");
    const Desk desk;
    desk.write("harbour/packages/air/orrery-package.json", R"({"name": "air", "version": "1.3"})");
    desk.write("harbour/packages/air/CMakeLists.txt", "orrery_package(SOURCES air.cpp)");
    desk.write("harbour/packages/air/air.cpp", "#include <air/package.hpp>\nvoid air_package::setup(orrery::App&) {}");
    desk.write("harbour/project.json", R"({"packages": ["packages/wind", "packages/air"]})");
    desk.write("harbour/main.cpp", R"(
        #include <air/package.hpp>
        #include <orrery/app.hpp>
        #include <orrery/builtins.hpp>
        #include <orrery/cli.hpp>
        #include <wind/package.hpp>
        void game(orrery::App& app) {
            app.import(orrery::builtins).import(air_package::package()).import(wind_package::package());
        }
        int main(int argc, char** argv) { return orrery::cli::main({"harbour", "1", game}, argc, argv); })");

    for (const Block& block : page.blocks) {
        if (block.is_file()) desk.write("harbour/" + block.label, block.text);
        if (block.language == "sh") desk.type(block);
    }
    const std::vector<std::string> runs = lay_out(page, desk);
    const std::string second = runs.back() + " --frames 1 --dt 1";
    desk.succeed("orrery build harbour");
    EXPECT_EQ(components_of(desk.play(second), "Vane")["wind_spin"]["angle"].number(), 45);
    const std::string own = desk.succeed("harbour/build/mine/harbour run --headless --strict --dump - " + second);
    EXPECT_EQ(components_of(parsed(own), "Vane")["wind_spin"]["angle"].number(), 45);
}

} // namespace
} // namespace manual
