#include "invoke.hpp"

#include <orrery/app/log.hpp>

#include <nlohmann/json.hpp>

#include <csignal>

using namespace orrery;
using nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

namespace {

class ServeCommand : public testing::Test {
protected:
    Outcome serve(std::vector<std::string> options, Module game = gameplay) const {
        options.insert(options.begin(), {"serve", scene});
        return invoke(options, game);
    }

    Scratch scratch;
    std::string scene = scratch.write("main.scene", R"({"entities": [{"components": {"timer": {"duration": 9}}}]})");
};

class Port : public Service {
    void start() override { log::info("open with {} in the world", world().size()); }
    void stop() override { log::info("closed in frame {}", time().frame); }
};

void with_port(App& app) {
    app.import(gameplay).service<Port>("Port");
}

template <int Signal>
void signal_in_the_first_frame(App& app) {
    app.import(with_port).system("Signal", [](World&) { std::raise(Signal); });
}

} // namespace

TEST_F(ServeCommand, GivesTheStateThatRunGives) {
    const Outcome served = serve({"--rate", "1000", "--frames", "5", "--seed", "3", "--dump", "-"});
    EXPECT_EQ(served.status, 0);
    EXPECT_EQ(served.out,
              invoke({"run", scene, "--headless", "--dt", "0.001", "--frames", "5", "--seed", "3", "--dump", "-"}).out);
    EXPECT_EQ(serve({"--rate", "1000", "--frames", "2", "--dt", "0.5", "--headless"}).out,
              invoke({"run", scene, "--headless", "--dt", "0.5", "--frames", "2"}).out);
}

TEST_F(ServeCommand, ASignalEndsItWithStatusZeroAndADumpEvenAtTheLowestRate) {
    for (const Module game : {signal_in_the_first_frame<SIGINT>, signal_in_the_first_frame<SIGTERM>}) {
        const Outcome outcome = serve({"--rate", "0.001", "--frames", "9", "--strict", "--dump", "-"}, game);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.err, HasSubstr("closed in frame 1"));
        EXPECT_EQ(json::parse(outcome.out)["frame"], 1);
    }
}

TEST_F(ServeCommand, PrintsStatusLinesAndASummary) {
    const std::string line = "\nframe 1: 1 tick, median [0-9.]+ ms, worst [0-9.]+ ms, .*, 1 entity\n";
    EXPECT_THAT(serve({"--rate", "1000", "--frames", "2", "--status", "0.001"}).err,
                AllOf(ContainsRegex(line), HasSubstr("stopped at frame 2: 2 ticks")));
    EXPECT_THAT(serve({"--rate", "1000", "--frames", "2", "--status", "0"}).err, Not(ContainsRegex(line)));
}

TEST_F(ServeCommand, ABadRateIsBadUsage) {
    for (const char* rate : {"0", "-5", "nan", "inf", "fast", "1e9"}) {
        const Outcome outcome = serve({"--rate", rate, "--frames", "0"});
        EXPECT_EQ(outcome.status, 2) << rate;
        EXPECT_THAT(outcome.err, HasSubstr("--rate: expected ticks a second"));
    }
    EXPECT_EQ(invoke({"run", scene, "--headless", "--frames", "0", "--rate", "30"}).status, 2);
}

TEST_F(ServeCommand, OnlyTheLoopsStartServicesAndOnlyAfterTheLoad) {
    const std::string life = "open with 1 in the world\nclosed in frame 2\n";
    EXPECT_THAT(serve({"--rate", "1000", "--frames", "2"}, with_port).err, HasSubstr(life));
    EXPECT_EQ(invoke({"run", scene, "--headless", "--frames", "2"}, with_port).err, life);

    const Module never = [](App& app) {
        struct Never : Service {
            void initialize() override { ADD_FAILURE(); }
        };
        app.import(gameplay).service<Never>("Never");
    };
    EXPECT_EQ(invoke({"check", scene}, never).status, 0);
    EXPECT_THAT(invoke({"systems", scene}, never).out, HasSubstr("Never (service"));
}

TEST_F(ServeCommand, AServiceShowsInTheTraceAndCanBeDisabled) {
    const std::vector<std::string> options{"--rate", "1000", "--frames", "1", "--trace", "-"};
    EXPECT_THAT(serve(options, with_port).out, HasSubstr("\"Port\""));
    const Outcome off = serve({"--rate", "1000", "--frames", "1", "--trace", "-", "--disable", "Port"}, with_port);
    EXPECT_THAT(off.out, Not(HasSubstr("\"Port\"")));
    EXPECT_THAT(off.err, HasSubstr("closed in frame 1"));
}

TEST_F(ServeCommand, AServiceThatFailsIsNamedAndTheRestAreClosed) {
    const Outcome outcome = serve({"--frames", "1", "--dump", "-"}, [](App& app) {
        struct Lobby : Service {
            void start() override { throw std::runtime_error("no room"); }
        };
        app.import(with_port).service<Lobby>("Lobby");
    });
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err,
                AllOf(HasSubstr("closed in frame 0"), HasSubstr("service 'Lobby' failed to start: no room")));
    EXPECT_EQ(json::parse(outcome.out)["frame"], 0);
}
