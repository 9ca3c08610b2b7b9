#include "scratch.hpp"

#include <orrery/assets/atlas.hpp>

#include <gmock/gmock.h>

using namespace orrery;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Optional;

namespace {

using Region = Atlas::Region;

/// Has the image art/sheet.png, of 40 x 20.
struct Atlases : testing::Test {
    Atlases() { folder.write("art/sheet.png", encode_png({40, 20, std::vector<std::uint8_t>(3200, 255)})); }

    std::expected<Atlas, Diagnostic> read(std::string_view text, const std::string& name = "art/sheet.atlas") {
        Diagnostics found;
        auto atlas = Atlas::read(folder.write(name, text), found);
        problems.clear();
        for (const Diagnostic& problem : found) problems.push_back(problem.text());
        return atlas;
    }
    std::string refusal(std::string_view text) {
        const auto atlas = read(text);
        return atlas ? "" : atlas.error().text();
    }

    Scratch folder;
    std::vector<std::string> problems;
};

} // namespace

TEST_F(Atlases, NameRegionsOfAnImageThatIsFoundFromTheirOwnFolder) {
    const Atlas atlas =
        read(R"({"texture": "..\\art\\sheet.png", "regions": {"hat": [30, 5, 10, 15]}})", "data/a.atlas").value();
    EXPECT_EQ(atlas.image->width, 40);
    EXPECT_THAT(atlas.find("hat"), Optional(Region{30, 5, 10, 15}));
    EXPECT_FALSE(atlas.find("Hat"));
    EXPECT_FALSE(atlas.find("0"));
    EXPECT_THAT(problems, IsEmpty());
}

TEST_F(Atlases, FindTheirImageFromTheProjectToo) {
    folder.write("project.json", "{}");
    EXPECT_NE(read(R"({"texture": "art/sheet.png"})", "data/a.atlas").value().image, nullptr);
    EXPECT_THAT(problems, IsEmpty());
}

TEST_F(Atlases, MayListTheirRegionsAndLeaveTheImageToTheirName) {
    const Atlas atlas =
        read(R"({"width": 40, "height": 20, "regions": [{"name": "hat", "x": 3, "y": 4, "width": 5, "height": 6}]})")
            .value();
    EXPECT_EQ(atlas.texture, "sheet.png");
    EXPECT_THAT(atlas.find("hat"), Optional(Region{3, 4, 5, 6}));
    EXPECT_THAT(problems, IsEmpty());
}

TEST_F(Atlases, CountAGridsWholeCellsByRows) {
    const Atlas atlas = read(R"({"grid": {"size": [10, 8], "margin": 1, "spacing": 2, "names": ["", "b"]}})").value();
    EXPECT_THAT(atlas.find("0"), Optional(Region{1, 1, 10, 8}));
    EXPECT_THAT(atlas.find("b"), Optional(Region{13, 1, 10, 8}));
    EXPECT_THAT(atlas.find("5"), Optional(Region{25, 11, 10, 8}));
    for (const char* const name : {"6", "-1", "1.0", "", "4294967296"}) EXPECT_FALSE(atlas.find(name)) << name;
}

TEST_F(Atlases, ThatAreWrongAreRefusedWithThePlaceAndTheCause) {
    folder.write("art/cut.png", folder.read("art/sheet.png").substr(0, 40));
    const std::array<const char*, 3> cases[]{
        {"{\"regions\": {\n  \"a\": [35, 0, 6, 1]}}", ":2:8:", "regions.a: the region reaches to 41, 1"},
        {"{\"regions\": {\n  \"a\": [0, 0, 0, 1]}}", ":2:8:", "the region is empty"},
        {"{\"regions\": {\n  \"a\": [0, -1, 1, 1]}}", ":2:12:", "regions.a[1]"},
        {"{\"regions\": {\n  \"a\": [0, 0, 1]}}", ":2:8:", "expected"},
        {"{\"regions\": [\n  {\"width\": 1, \"height\": 1}]}", ":2:3:", "needs a name"},
        {"{\"regions\": [\n  {\"name\": \"a\", \"x\": \"1\"}]}", ":2:22:", "regions[0].x: expected"},
        {"{\"regions\": [{\"name\": \"a\", \"width\": 1, \"height\": 1},\n{\"name\": \"a\", \"width\": 1, \"height\": "
         "1}]}",
         ":2:1:", "another region is named \"a\""},
        {"{\"grid\":\n  {}}", ":2:3:", "expected \"size\""},
        {"{\"grid\": {\n  \"size\": [41, 1]}}", ":2:11:", "no cell fits"},
        {"{\"grid\": {\"size\": [20, 20],\n  \"names\": [\"a\", \"b\", \"c\"]}}", ":2:12:", "3 names for 2 cells"},
        {"{\"grid\": {\"size\": [20, 20],\n  \"names\": [\"a\", \"a\"]}}", ":2:18:", "another region"},
        {"{\n  \"texture\": \"cut.png\"}", ":2:14:", "cut.png"},
        {"[1, 2]", ":1:1:", "expected an atlas"},
        {"{\"regions\": {\n", ":", "error"},
    };
    for (const auto& [text, place, cause] : cases)
        EXPECT_THAT(refusal(text), AllOf(HasSubstr(std::string("sheet.atlas") + place), HasSubstr(cause))) << text;
}

TEST_F(Atlases, ReportEveryWrongRegionAtOnce) {
    EXPECT_THAT(refusal(R"({"regions": {"a": [0, 0, 99, 1], "b": [0, 0, 1, 99]}})"), HasSubstr("regions.b"));
    EXPECT_THAT(problems, ElementsAre(HasSubstr("regions.a")));
}

TEST_F(Atlases, OnlyWarnOfAMissingImageAnotherSizeAndAnUnknownKey) {
    const Atlas atlas = read(R"({"texture": "gone.png", "regions": {"a": [0, 0, 99, 1]}})").value();
    EXPECT_EQ(atlas.image, nullptr);
    EXPECT_TRUE(atlas.find("a"));
    EXPECT_THAT(problems, ElementsAre(HasSubstr("there is no image \"gone.png\"")));
    EXPECT_TRUE(read(R"({"width": 80})"));
    EXPECT_THAT(problems, ElementsAre(HasSubstr("width: it is 80, and the image's is 40")));
    EXPECT_TRUE(read(R"({"region": {}})"));
    EXPECT_THAT(problems, ElementsAre(HasSubstr("regions")));
}
