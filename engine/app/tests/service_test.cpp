#include "log_lines.hpp"

#include <orrery/app.hpp>

#include <gmock/gmock.h>

#include <map>

using namespace orrery;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

namespace {

/// Notes each step as `A.start`, and then does what the test has set for it.
struct Script {
    std::string steps;
    std::map<std::string, std::function<void()>> on;

    void fail(const std::string& step) {
        on[step] = [] { throw std::invalid_argument("broken"); };
    }
    std::string take() { return std::exchange(steps, {}); }
};

class Actor : public Service {
public:
    explicit Actor(Script& script) : script_(&script) {}

    using Service::find;
    using Service::require;

private:
    void initialize() override { note("init"); }
    void start() override { note("start"); }
    void update(Dt) override { note("update"); }
    void stop() override { note("stop"); }
    void terminate() override { note("end"); }

    void note(const char* verb) {
        const std::string step = name() + '.' + verb;
        script_->steps += (script_->steps.empty() ? "" : " ") + step;
        if (const auto action = script_->on.find(step); action != script_->on.end()) action->second();
    }

    Script* script_;
};

class ServiceLife : public testing::Test {
protected:
    void add(std::string_view names) {
        for (const char name : names) app.service<Actor>(std::string(1, name), script);
    }
    void run(std::uint64_t frames) { run_headless(app, {.frames = frames}); }
    auto running(std::uint64_t frames) {
        return [this, frames] { run(frames); };
    }

    LogLines logged;
    Script script;
    App app;
};

struct Ledger {
    virtual ~Ledger() = default;
    int rows = 7;
};
struct Disk : Service {};
struct FastDisk : Disk, Ledger {};
struct Radio : Service {};

struct Hull {
    int plates = 0;
};
struct Sunk {
    int depth = 0;
};

} // namespace

TEST_F(ServiceLife, ComesUpInOrderAndGoesDownInReverse) {
    add("AB");
    EXPECT_EQ(script.take(), "");
    run(2);
    EXPECT_EQ(script.take(),
              "A.init B.init A.start B.start A.update B.update A.update B.update B.stop A.stop B.end A.end");
    run(0);
    EXPECT_EQ(script.take(), "A.init B.init A.start B.start B.stop A.stop B.end A.end");
}

TEST_F(ServiceLife, OneThatFailsToInitializeGetsNoOtherCall) {
    add("ABCD");
    script.fail("C.init");
    EXPECT_THAT(running(1), ThrowsMessage<Error>("service 'C' failed to initialize: broken"));
    EXPECT_EQ(script.take(), "A.init B.init C.init B.end A.end");
    EXPECT_FALSE(app.services().running());
}

TEST_F(ServiceLife, OneThatFailsToStartIsTerminatedButNotStopped) {
    add("ABC");
    script.fail("B.start");
    try {
        run(1);
        ADD_FAILURE();
    } catch (const Error& error) {
        EXPECT_THROW(std::rethrow_if_nested(error), std::invalid_argument);
    }
    EXPECT_EQ(script.take(), "A.init B.init C.init A.start B.start A.stop C.end B.end A.end");
}

TEST_F(ServiceLife, AFailedUpdateEndsTheLoopAndIsNotHiddenByAFailedStop) {
    add("AB");
    script.fail("A.update");
    script.fail("B.stop");
    EXPECT_THAT(running(5), ThrowsMessage<SystemError>("system 'A': broken"));
    EXPECT_EQ(script.take(), "A.init B.init A.start B.start A.update B.stop A.stop B.end A.end");
    EXPECT_THAT(logged.lines, ElementsAre("error: service 'B' failed to stop: broken"));
}

TEST_F(ServiceLife, AFailureOnTheWayDownSkipsNoOtherStep) {
    add("ABC");
    script.fail("C.stop");
    script.on["B.end"] = [] { throw 1; };
    EXPECT_THAT(running(0), ThrowsMessage<Error>("service 'C' failed to stop: broken"));
    EXPECT_THAT(script.take(), testing::EndsWith("C.stop B.stop A.stop C.end B.end A.end"));
    EXPECT_THAT(logged.lines, ElementsAre(HasSubstr("service 'B' failed to terminate")));
    EXPECT_FALSE(app.services().running());
}

TEST_F(ServiceLife, APipelineThatCannotRunBringsThemDown) {
    add("A");
    app.system("Needy", [](Res<Hull>) {});
    EXPECT_THROW(run(1), Error);
    EXPECT_EQ(script.take(), "A.init A.start A.stop A.end");
    script.on["A.init"] = [&] { app.world().set_resource(Hull{}); };
    EXPECT_NO_THROW(run(1));
}

TEST_F(ServiceLife, OneAddedInAFrameIsUpAtOnceAndUpdatesFromTheNext) {
    add("A");
    script.on["A.update"] = [&] {
        if (app.world().time().frame == 1) add("L");
    };
    run(2);
    EXPECT_EQ(script.take(), "A.init A.start A.update L.init L.start A.update L.update L.stop A.stop L.end A.end");
}

TEST_F(ServiceLife, OneCanBeAddedFromACommandACallbackOrTheInbox) {
    app.system("Hire", [&](Commands<> commands) { commands.call([&](World&) { add("C"); }); });
    app.system("Sink", [](Publish<Sunk> sunk) { sunk({}); });
    const Subscription subscription = app.world().subscribe<Sunk>([&](const Sunk&) { add("S"); });
    app.world().inbox().post([&](World&) { add("I"); });
    run(1);
    EXPECT_THAT(script.take(),
                AllOf(testing::StartsWith("I.init I.start "),
                      testing::EndsWith("C.init C.start S.init S.start S.stop C.stop I.stop S.end C.end I.end")));
}

TEST_F(ServiceLife, OneAddedByAnothersInitializeStartsInItsTurn) {
    add("AB");
    script.on["A.init"] = [&] { add("L"); };
    run(0);
    EXPECT_EQ(script.take(), "A.init L.init B.init A.start B.start L.start L.stop B.stop A.stop L.end B.end A.end");
}

TEST_F(ServiceLife, ALateOneThatFailsIsRemovedWithThoseThatItAdded) {
    add("A");
    app.services().start();
    script.take();
    script.on["L.init"] = [&] { add("M"); };
    script.fail("L.start");
    EXPECT_THAT([&] { add("L"); }, ThrowsMessage<Error>("service 'L' failed to start: broken"));
    EXPECT_EQ(script.take(), "L.init M.init L.start M.end L.end");
    EXPECT_EQ(app.services().all().size(), 1U);

    script.on.clear();
    add("L");
    run(1);
    EXPECT_EQ(script.take(), "L.init L.start A.update L.update") << "a loop leaves running what it did not start";
}

TEST_F(ServiceLife, MisuseIsAnErrorThatGivesTheRemedy) {
    add("A");
    EXPECT_THAT([&] { add("A"); }, ThrowsMessage<Error>(HasSubstr("already a system named 'A'")));
    EXPECT_THAT([&] { app.world().progress(); }, ThrowsMessage<Error>(HasSubstr("services().start()")));
    EXPECT_THAT([] { Radio().name(); }, ThrowsMessage<Error>(HasSubstr("initialize()")));

    script.on = {{"A.update", [&] { app.services().stop(); }}};
    EXPECT_THAT(running(1), ThrowsMessage<Error>(HasSubstr("from inside one of them")));
    script.on = {{"A.stop", [&] { add("L"); }}};
    EXPECT_THAT(running(1), ThrowsMessage<Error>(HasSubstr("'L' while services are being stopped")));
    EXPECT_EQ(app.services().all().size(), 1U);
}

TEST_F(ServiceLife, ADisabledOrRemovedSystemLeavesTheRestOfTheLifeCycle) {
    add("AB");
    app.world().disable(app.world().find_system("A"));
    app.world().despawn(app.world().find_system("B"));
    run(1);
    EXPECT_EQ(script.take(), "A.init B.init A.start B.start B.stop A.stop B.end A.end");
}

TEST_F(ServiceLife, FindsByTypeBaseOrInterfaceButNeverItself) {
    Actor& asker = app.service<Actor>("Asker", script);
    FastDisk& disk = app.service<FastDisk>("Disk");
    app.service<Disk>("Spare");
    EXPECT_EQ(&asker.require<FastDisk>(), &disk);
    EXPECT_EQ(asker.find<const Disk>(), &disk);
    EXPECT_EQ(asker.require<Ledger>().rows, 7);
    EXPECT_EQ(asker.find<Radio>(), nullptr);
    EXPECT_EQ(asker.find<Actor>(), nullptr);
    EXPECT_EQ(app.services().find<Actor>(), &asker);
    EXPECT_THAT([&] { asker.require<Radio>(); }, ThrowsMessage<Error>(AllOf(HasSubstr("'Asker'"), HasSubstr("Radio"))));
    EXPECT_THAT([&] { app.services().require<Radio>("Menu"); }, ThrowsMessage<Error>(HasSubstr("'Menu'")));
}

TEST(Service, RunsOnSimulatedTimeWithASystemsOptions) {
    struct Saver : Service {
        void update(Dt dt) override {
            calls.push_back({static_cast<double>(time().frame), dt.seconds, time().elapsed});
        }
        std::vector<std::array<double, 3>> calls;
    };
    App app;
    Saver& saver = app.service<Saver>("Saver");
    saver.system().interval(1);
    app.world().resource<TimeSettings>().scale = 2;
    run_headless(app, {.frames = 5, .dt = 0.25});
    EXPECT_THAT(saver.calls, ElementsAre(ElementsAre(2, 1, 1), ElementsAre(4, 1, 2)));
}

TEST(Service, StopsWithItsAppWhileTheWorldIsWhole) {
    class Harbour : public Service {
    public:
        Harbour(World& world, std::vector<int>& seen)
            : seen_(&seen),
              hulls_(world),
              wrecks_(world),
              subscription_(world.subscribe<Sunk>([&seen](const Sunk& sunk) { seen.push_back(-sunk.depth); })) {}
        ~Harbour() override { seen_->push_back(static_cast<int>(world().size())); }

    private:
        void stop() override {
            world().publish(Sunk{40});
            hulls_.apply();
            for (const auto [entity, hull] : hulls_.added()) seen_->push_back(hull.plates);
            for (const Sunk& sunk : wrecks_.read()) seen_->push_back(sunk.depth);
        }

        std::vector<int>* seen_;
        TrackedSet<const Hull> hulls_;
        EventReader<Sunk> wrecks_;
        Subscription subscription_;
    };
    std::vector<int> seen;
    {
        App app;
        app.service<Harbour>("Harbour", app.world(), seen);
        app.services().start();
        app.world().spawn(Hull{12});
    }
    EXPECT_THAT(seen, ElementsAre(-40, 12, 40, 1));
}
