#include "invoke.hpp"

#include <orrery/builtins.hpp>

#include <nlohmann/json.hpp>

#include <map>

using namespace orrery;
using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

namespace {

struct Burning {};

enum class Ease { Linear, InOut };

struct Clip {
    std::uint8_t fps = 12;
    Ease ease = Ease::Linear;
    std::vector<Clip> next;
};

struct Animator {
    std::map<std::string, Clip> clips;
    Entity target;
    int cursor = 0;

    static void describe(reflect::Describe<Animator>& type) {
        type.doc("# <b>Plays</b>\nclips");
        type.field(&Animator::target).doc("a | b");
        type.field(&Animator::cursor).hidden();
    }
};

void odd_game(App& app) {
    app.component<Burning>("burning");
    app.component<Animator>("animator");
    app.system("Ig\"nite\\N &lt;\x1b", [](Commands<Adds<Burning>>) {});
    app.system("Burn", [](Query<const Burning, Animator>) {});
}

} // namespace

TEST(SystemsCommand, ListsThePipelineInOrderWithItsAccess) {
    const json listing = json::parse(invoke({"systems", "--json"}, [](App& app) {
                                         app.component<Animator>("animator");
                                         app.system("Last", [](const Animator&) {}).phase(PreStore);
                                         app.system("First", [](Animator&) {});
                                         app.system("Second", [](Commands<>) {});
                                     }).out);
    std::vector<std::string> names;
    for (const json& system : listing["systems"]) names.push_back(system["name"]);
    EXPECT_THAT(names, testing::ElementsAre("First", "Second", "Last"));
    EXPECT_EQ(listing["systems"][0]["writes"], json({"animator"}));
    EXPECT_EQ(listing["systems"][2]["reads"], json({"animator"}));
    EXPECT_EQ(listing["systems"][2]["phase"], "PreStore");
    EXPECT_EQ(listing["sync_points"][0]["after"], "Second");
}

TEST(SystemsCommand, ShowsADeclaredSyncPointBetweenItsSystems) {
    const std::string text = invoke({"systems"}, odd_game).out;
    EXPECT_LT(text.find("nite"), text.find("-- sync"));
    EXPECT_LT(text.find("-- sync"), text.find("  Burn ("));
    EXPECT_THAT(invoke({"systems", "--dot"}, odd_game).out, AllOf(HasSubstr("n0 -> n1;"), HasSubstr("n1 -> n2;")));
}

TEST(SystemsCommand, NamesStayTextInEveryFormat) {
    EXPECT_THAT(invoke({"systems"}, odd_game).out, Not(HasSubstr("\x1b")));
    EXPECT_THAT(invoke({"systems", "--dot"}, odd_game).out, HasSubstr(R"(label="Ig\"nite\\N &amp;lt;\\x1b\n)"));
    EXPECT_EQ(json::parse(invoke({"systems", "--json"}, odd_game).out)["systems"][0]["name"], "Ig\"nite\\N &lt;\x1b");
}

TEST(SystemsCommand, RefusesTwoFormatsAndABadPath) {
    EXPECT_EQ(invoke({"systems", "--json", "--dot"}).status, 2);
    EXPECT_EQ(invoke({"systems", "absent.scene"}).status, 1);
}

TEST(ComponentsCommand, ShowsNestedFieldsWithTheirDefaultsButNoHiddenOnes) {
    EXPECT_THAT(invoke({"components"}, odd_game).out,
                AllOf(HasSubstr("animator (Custom)"), HasSubstr("clips.*.fps: whole number = 12"),
                      HasSubstr("clips.*.ease: Linear or InOut"), Not(HasSubstr("cursor"))));
}

TEST(ComponentsCommand, DocsStayTextInMarkdown) {
    EXPECT_THAT(invoke({"components", "--markdown"}, odd_game).out,
                AllOf(HasSubstr(R"(\# \<b\>Plays\</b\>\\nclips)"), HasSubstr(R"(| a \| b |)")));
}

TEST(ComponentsCommand, TheSchemaFollowsTheDeclarations) {
    const auto components = [](Module game) {
        return json::parse(invoke({"components", "--schema"}, game).out)
            .at("/properties/entities/items/properties/components/properties"_json_pointer);
    };
    const json built_in = components(gameplay);
    EXPECT_EQ(built_in["timer"]["properties"]["duration"]["minimum"], 0);
    EXPECT_EQ(built_in["transform"]["properties"]["position"]["minItems"], 2);
    EXPECT_EQ(built_in["tags"]["type"][0], "array");
    EXPECT_FALSE(built_in.contains("world_transform"));
    const json clip = components(odd_game)["animator"]["properties"]["clips"]["additionalProperties"]["properties"];
    EXPECT_EQ(clip["fps"]["maximum"], 255);
    EXPECT_EQ(clip["ease"]["anyOf"][0]["enum"], json({"Linear", "InOut"}));
}

TEST(ComponentsCommand, TheManualsPageIsCurrent) {
    std::ostringstream page;
    page << std::ifstream(ORRERY_DOCS "/components.md").rdbuf();
    EXPECT_EQ(page.str(), invoke({"components", "--markdown"}, builtins).out)
        << "run: build/release/bin/orrery components --markdown > docs/components.md";
}
