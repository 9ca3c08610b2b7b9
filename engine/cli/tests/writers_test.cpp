#include "invoke.hpp"

#include <nlohmann/json.hpp>

using namespace orrery;
using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

namespace {

struct Purse {
    static constexpr std::string_view owner = "Bank";
    int coins = 0;
};
struct Badge {
    static constexpr bool immutable = true;
    int number = 0;
};
struct Mood {
    float level = 0;
};
struct Paid {
    int coins = 0;
};

void town(App& app) {
    app.component<Purse>("purse");
    app.component<Badge>("badge");
    app.component<Mood>("mood");
    app.event<Paid>("paid");
    app.system("Shop", [](Publish<Paid>, Commands<Sets<Badge>>) {});
    app.system("Bank", [](Events<Paid>, Query<Purse>) {});
    app.system("Cheer", [](Mood&) {}).multi_threaded();
    app.system("Tire", [](Mood&) {}).multi_threaded();
}

void town_with_a_thief(App& app) {
    app.import(town).system("Thief", [](Purse&) {});
}

} // namespace

TEST(WhoWritesWhat, TheTextHasOwnersWritersEventsAndFusion) {
    EXPECT_THAT(invoke({"systems"}, town).out,
                AllOf(HasSubstr("      publishes paid\n"), HasSubstr("      owns purse\n"),
                      HasSubstr("      receives paid\n"), HasSubstr("      fuses with Tire\n"),
                      testing::EndsWith("Who writes what\n"
                                        "  badge: immutable; added, set or removed by Shop\n"
                                        "  mood: written by Cheer, Tire\n"
                                        "  purse: owned by Bank; written by Bank\n")));
}

TEST(WhoWritesWhat, SoHasTheJson) {
    const json listing = json::parse(invoke({"systems", "--json"}, town).out);
    EXPECT_EQ(listing["systems"][0]["publishes"], json({"paid"}));
    EXPECT_EQ(listing["systems"][1]["receives"], json({"paid"}));
    EXPECT_EQ(listing["systems"][1]["owns"], json({"purse"}));
    EXPECT_EQ(listing["systems"][3]["fused_with"], json({"Cheer"}));
    EXPECT_EQ(listing["components"], json::parse(R"([
        {"name": "badge", "owner": null, "immutable": true, "writers": [], "deferred_writers": ["Shop"]},
        {"name": "mood", "owner": null, "immutable": false, "writers": ["Cheer", "Tire"], "deferred_writers": []},
        {"name": "purse", "owner": "Bank", "immutable": false, "writers": ["Bank"], "deferred_writers": []}])"));
}

TEST(WhoWritesWhat, TheGraphHasEdgesForEventsAndWrites) {
    EXPECT_THAT(invoke({"systems", "--dot"}, town).out,
                AllOf(HasSubstr(R"(n0 -> n1 [constraint=false, color=blue, label="paid"];)"),
                      HasSubstr(R"(c2 [shape=note, label="purse\nowned by Bank"];)"), HasSubstr("n1 -> c2 ["),
                      HasSubstr("\\nfuses with Tire")));
}

TEST(WhoWritesWhat, ASecondWriterFailsEveryCommandThatPlansAFrame) {
    const Scratch scratch;
    const std::string scene = scratch.write("main.scene", R"({"entities": []})");
    const std::vector<std::string> commands[] = {
        {"systems"}, {"systems", "--json"}, {"systems", "--dot"}, {"check", scene}, {"serve", scene, "--frames", "0"}};
    for (const auto& command : commands) {
        const Outcome outcome = invoke(command, town_with_a_thief);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, AllOf(HasSubstr("Thief"), HasSubstr("purse"), HasSubstr("Bank")));
    }
    EXPECT_EQ(invoke({"check", scene}, town_with_a_thief).out, "1 error, 0 warnings\n");
}

TEST(WhoWritesWhat, TheComponentReferenceShowsOwnersAndImmutability) {
    EXPECT_THAT(invoke({"components"}, town).out,
                AllOf(HasSubstr("purse (Custom)\n  Its owner is the system Bank.\n"),
                      HasSubstr("badge (Custom)\n  It is immutable"), HasSubstr("mood (Custom)\n  level")));
    EXPECT_THAT(invoke({"components", "--markdown"}, town).out, HasSubstr("Its owner is the system Bank."));
}
