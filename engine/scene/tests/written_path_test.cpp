#include "game.hpp"
#include "scratch.hpp"

#include <orrery/scene/asset_paths.hpp>
#include <orrery/scene/written_path.hpp>

namespace orrery {
namespace {

TEST(PortablePath, ABackslashIsASeparatorButInTheNameOfAFolderThatIsThere) {
    const Scratch folder;
    const std::string odd = folder.write("a\\b/c.png", "");
    EXPECT_EQ(portable_path(odd), odd);
    EXPECT_EQ(portable_path(folder.path.string() + "\\d\\c.png"), folder.path / "d/c.png");
    EXPECT_EQ(portable_path("a\\b"), "a/b");
}

TEST(NearMiss, NamesTheFileThatAnotherSystemWouldHaveFound) {
    const Scratch folder;
    for (const char* const name : {"art/hero.png", "cafe\u0301.png", "\u304B\u3099.png", "no\xEBl.png", "海.png"})
        folder.write(name, "");
    EXPECT_EQ(near_miss(folder.path, "Art\\Hero.PNG"),
              R"(; there is "art/hero.png", which differs in upper and lower case)");
    EXPECT_EQ(near_miss(folder.path, "caf\u00E9.png"),
              "; there is \"cafe\u0301.png\", which has its accents encoded in another way");
    EXPECT_THAT(near_miss(folder.path, "\u304C.png"), testing::HasSubstr("\u304B\u3099.png"));
    EXPECT_THAT(near_miss(folder.path, "no\u00EBl.png"), testing::HasSubstr(R"(no\xebl.png)"));
    for (const char* const other : {"art/heron.png", "Art/villain.png", "cafe.png", "船.png", "art/hero.png/x", ""})
        EXPECT_EQ(near_miss(folder.path, other), "") << other;
}

TEST(NearMiss, IsToldOfAProjectsFileAndOfAPrefab) {
    const Scratch folder;
    folder.write("Project.json", "{}");
    Game game;
    EXPECT_THAT(lines(check_game(game.app, folder.path)),
                testing::ElementsAre(testing::HasSubstr(R"(there is "Project.json", which differs)")));
    folder.write("prefabs/Star.prefab", "{}");
    const std::filesystem::path scene =
        folder.write("a.scene", R"({"entities": [{"components": {"prefab_instance": {"prefab_id": "star"}}}]})");
    EXPECT_THAT(lines(check_game(game.app, scene)),
                testing::ElementsAre(testing::HasSubstr(R"(there is "prefabs/Star.prefab", which differs)")));
}

TEST(NearMiss, KnowsADriveAndABackslashThatWasReadAsAnEscape) {
    EXPECT_THAT(near_miss({}, "C:\\Users\\hero.png"), testing::HasSubstr("a drive of Windows"));
    EXPECT_THAT(near_miss({}, "art\tiles.png"), testing::HasSubstr("was read as an escape"));
}

TEST(NearMiss, IsSoughtInAProjectsAssetsToo) {
    const Scratch folder;
    folder.write("assets/hero.png", "");
    EXPECT_THAT((AssetRoot{folder.path, true}.missing("image", "Hero.png")),
                testing::HasSubstr(R"(there is "hero.png")"));
}

TEST(NearMiss, AReferenceThatOnlyLooksLikeANameSaysHowTheyDiffer) {
    const LoadResult loaded = Game().load(R"({"entities": [{"name": "Zo\u00EB"}, {"parent": "Zoe\u0308"}]})");
    EXPECT_THAT(lines(loaded.diagnostics), testing::ElementsAre(testing::HasSubstr("accents encoded in another way")));
}

} // namespace
} // namespace orrery
