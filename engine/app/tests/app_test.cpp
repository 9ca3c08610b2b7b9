#include "log_lines.hpp"

#include <orrery/app.hpp>
#include <orrery/reflect.hpp>

#include <gmock/gmock.h>

using namespace orrery;
using testing::ElementsAre;

namespace {

struct Health {
    float current = 100, max = 100;
};
struct Frozen {};
struct Score {
    int points = 0;
};

void second(App& app);

void first(App& app) {
    app.import(second);
    ++app.resource<Score>("score").points;
}

void second(App& app) {
    app.import(first);
}

} // namespace

TEST(App, OneDeclarationRegistersAComponent) {
    App app;
    const ComponentId id = app.component<Health>("health");
    EXPECT_EQ(app.component<Health>("health"), id);
    EXPECT_EQ(app.catalog().components().size(), 1U);
    EXPECT_EQ(app.catalog().find("health")->type->fields[1].name, "max");
    EXPECT_EQ(app.catalog().find(id)->key, "health");
    EXPECT_EQ(app.world().find_component("health"), id);
    EXPECT_EQ(app.catalog().find("Health"), nullptr);
}

TEST(App, AKeyBelongsToOneTypeAndATypeHasOneKey) {
    App app;
    app.component<Health>("health");
    app.resource<Score>("score");
    EXPECT_THROW(app.component<Frozen>("health"), Error);
    EXPECT_THROW(app.component<Health>("life"), Error);
    EXPECT_THROW(app.component<Frozen>(""), Error);
    EXPECT_THROW(app.resource<Health>("score"), Error);
    EXPECT_THROW(app.resource<Score>("points"), Error);
    EXPECT_THROW(app.define_component(reflect::TypeBuilder("health").build()), Error);
    EXPECT_EQ(app.catalog().components().size(), 1U);
}

TEST(App, AModuleIsImportedOnceEvenInACircle) {
    App app;
    app.import(first).import(second).import(first);
    EXPECT_EQ(app.world().resource<Score>().points, 1);
}

TEST(App, AModuleThatThrewIsTriedAgain) {
    const Module fussy = [](App& app) {
        if (++app.resource<Score>("score").points == 1) throw Error("not yet");
    };
    App app;
    EXPECT_THROW(app.import(fussy), Error);
    app.import(fussy).import(fussy);
    EXPECT_EQ(app.world().resource<Score>().points, 2);
}

TEST(App, AnEventHasOneKeyAndGoesByIt) {
    App app;
    app.event<Score>("scored");
    app.event<Score>("scored");
    EXPECT_THROW(app.event<Score>("points"), Error);
    EXPECT_THROW(app.event<Health>("scored"), Error);
    EXPECT_THROW(app.event<Health>(""), Error);
    EXPECT_EQ(app.catalog().events().size(), 1U);
    EXPECT_THAT(app.world().inspect(app.system("Cheer", [](Events<Score>) {})).receives, ElementsAre("scored"));
}

TEST(App, TheHashCoversUnreadEventsInTheirOrder) {
    const auto hash_of = [](std::initializer_list<int> points, bool read) {
        App app;
        app.event<Score>("scored");
        EventReader<Score> reader(app.world());
        for (const int each : points) app.world().publish(Score{each});
        if (read) reader.read();
        return app.hash();
    };
    const std::uint64_t base = hash_of({1, 2}, false);
    EXPECT_EQ(hash_of({1, 2}, false), base);
    EXPECT_NE(hash_of({2, 1}, false), base);
    EXPECT_NE(hash_of({1}, false), base);
    EXPECT_NE(hash_of({1, 2}, true), base);
    EXPECT_EQ(hash_of({1, 2}, true), App().hash());
}

TEST(App, AComponentDefinedAtRunTimeLivesInColumns) {
    reflect::TypeBuilder builder("Note");
    builder.field("text", reflect::type_of<std::string>(), "short");
    App app;
    const ComponentId id = app.define_component(builder.build());
    const reflect::Type& type = *app.catalog().find("Note")->type;
    const Entity noted = app.world().spawn();
    app.world().set_by_id(noted, {id, reflect::Object(type).data()});
    app.world().add<Health>(noted);
    EXPECT_EQ(reflect::Encoder().write(type, app.world().read_by_id(noted, id))["text"], "short");
}

TEST(App, TheHashCoversValuesOwnersTagsAndResources) {
    const auto hash_of = [](float first_health, float second_health, bool frozen, int points) {
        App app;
        app.component<Health>("health");
        app.component<Frozen>("frozen");
        app.resource<Score>("score").points = points;
        app.world().spawn(Health{first_health});
        const Entity other = app.world().spawn(Health{second_health});
        if (frozen) app.world().add<Frozen>(other);
        return app.hash();
    };
    const std::uint64_t base = hash_of(1, 2, false, 0);
    EXPECT_EQ(hash_of(1, 2, false, 0), base);
    EXPECT_NE(hash_of(2, 1, false, 0), base);
    EXPECT_NE(hash_of(1, 2, true, 0), base);
    EXPECT_NE(hash_of(1, 2, false, 1), base);
}

TEST(Headless, RunsTheFramesAskedForOrUntilToldToStop) {
    App app;
    EXPECT_EQ(run_headless(app, {.frames = 0}), 0U);
    EXPECT_EQ(run_headless(app, {.frames = 4, .dt = 0.25}), 4U);
    EXPECT_EQ(app.world().time().elapsed, 1);
    EXPECT_EQ(run_headless(app, {.keep_going = [](std::uint64_t done) { return done < 3; }}), 3U);
    EXPECT_EQ(app.world().time().frame, 7U);
}

TEST(Log, APlayersTextCannotForgeALine) {
    LogLines logged;
    log::info("{} joined", "Ann\nerror: \x1b[2J");
    log::warning("{} left", 2);
    EXPECT_THAT(logged.lines, ElementsAre("Ann\\nerror: \\x1b[2J joined", "warning: 2 left"));
}

TEST(Log, GoesBackToTheSinkBeforeWhenAScopedOneEnds) {
    LogLines logged;
    {
        const log::ScopedSink muted(log::silence);
        log::info("unheard");
    }
    log::info("heard");
    EXPECT_THAT(logged.lines, ElementsAre("heard"));
}
