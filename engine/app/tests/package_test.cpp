#include <orrery/app/package.hpp>
#include <orrery/app/script_api.hpp>

#include <gmock/gmock.h>

using namespace orrery;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

namespace {

template <int>
struct Thing {
    int value = 0;
};

struct Idle : Service {};

/// One of each kind of thing, by a module that differs with `n`.
template <int n>
constexpr std::pair<const char*, Module> registrations[] = {
    {"component \"a\"", [](App& app) { app.component<Thing<n>>("a"); }},
    {"resource \"a\"", [](App& app) { app.resource<Thing<n>>("a"); }},
    {"event \"a\"", [](App& app) { app.event<Thing<n>>("a"); }},
    {"system \"A\"", [](App& app) { app.system("A", [](Thing<n>&) {}); }},
    {"system \"B\"", [](App& app) { app.service<Idle>("B"); }},
    {"script command \"A.a\"", [](App& app) { ScriptApi::of(app).command("A", "a", {}, "", [] { return n; }); }},
};

} // namespace

TEST(Version, IsUpToThreeNumbers) {
    EXPECT_EQ(Version::parse("1.20.3"), Version(1, 20, 3));
    EXPECT_EQ(Version::parse("2"), Version(2, 0, 0));
    for (const char* text : {"", "1.", ".1", "1..2", "1.2.3.4", "1.2.3.", "v1", "-1", "1.2-beta", " 1", "4294967296"})
        EXPECT_EQ(Version::parse(text), std::nullopt) << text;
}

TEST(Version, SatisfiesEarlierOnesOfItsSeries) {
    EXPECT_TRUE(Version(1, 10, 0).satisfies({1, 9, 5}));
    EXPECT_FALSE(Version(1, 9, 4).satisfies({1, 9, 5}));
    EXPECT_FALSE(Version(2, 0, 0).satisfies({1, 9, 5}));
    EXPECT_TRUE(Version(0, 2, 7).satisfies({0, 2, 0}));
    EXPECT_FALSE(Version(0, 3, 0).satisfies({0, 2, 0}));
}

TEST(Package, IsImportedOnceAndAfterWhatItNeeds) {
    const Package air{"air", {1, 2}, {}, registrations<0>[3].second};
    const Package wind{"wind", {0, 1}, {{"air", {1}}}, registrations<0>[0].second};
    App app;
    EXPECT_THAT([&] { app.import(wind); }, ThrowsMessage<Error>(HasSubstr(R"("wind" 0.1.0 needs "air" 1.0.0)")));
    app.import(air).import(wind).import(air);
    EXPECT_EQ(app.packages().all().size(), 2U);
    EXPECT_EQ(app.catalog().find("a")->package, "wind");
    EXPECT_THAT([&] { app.import(Package{"air", {2}, {}, [](App&) {}}); },
                ThrowsMessage<Error>(AllOf(HasSubstr("2.0.0"), HasSubstr("1.2.0"))));
}

TEST(Package, ThatTakesAKeyOfAnyKindIsAnErrorThatNamesBothSides) {
    for (std::size_t kind = 0; kind < std::size(registrations<0>); ++kind) {
        const auto [what, first] = registrations<0>[kind];
        const Package second{"second", {1}, {}, registrations<1>[kind].second};
        const auto by = [&](const std::string& owner) {
            return ThrowsMessage<Error>(
                HasSubstr(what + (" is registered twice, by " + owner) + " and by the package \"second\""));
        };
        App with_package, with_module;
        with_package.import(Package{"first", {1}, {}, first});
        with_module.import(first);
        EXPECT_THAT([&] { with_package.import(second); }, by("the package \"first\""));
        EXPECT_THAT([&] { with_module.import(second); }, by("the engine or the game"));
        EXPECT_EQ(with_module.packages().find("second"), nullptr);
        EXPECT_EQ(with_module.packages().importing(), "");
    }
}

TEST(Package, MayReplaceASystemThatItHasRemoved) {
    App app;
    app.import(registrations<0>[3].second).import(Package{"better", {1}, {}, [](App& same) {
                                                              same.world().despawn(same.world().find_system("A"));
                                                              same.system("A",
                                                                          [](Thing<1>& thing) { thing.value = 5; });
                                                          }});
    const Entity entity = app.world().spawn(Thing<1>{});
    app.world().progress();
    EXPECT_EQ(app.world().get<Thing<1>>(entity).value, 5);
}
