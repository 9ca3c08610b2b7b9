#include "both.hpp"

#include <orrery/replay/snapshot.hpp>
#include <orrery/scene/asset_paths.hpp>

#include <set>

namespace orrery {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Sources bystander = Both::callback("update(e)", "Test.note('on');");

/// Each body, on line 2 of an `update`, must stop its own script with that message, and no other.
void expect_stopped(Both& game, std::initializer_list<Sources> bodies, const std::string& message,
                    ScriptLimits limits = {.instructions = 1'000'000, .commands = 10'000, .memory = 1 << 20}) {
    game.world.resource<ScriptLimits>() = limits;
    game.start(bystander);
    for (int number = 0; const Sources& body : bodies) {
        const std::string name = game.write({"\nfunction update(e) " + body.lua + " Test.note('after') end",
                                             "\nfunction update(e) { " + body.js + " Test.note('after'); }"},
                                            "case" + std::to_string(++number));
        game.world.spawn(Name{"Van"}, Script{name});
        EXPECT_THAT(game.play(2), ElementsAre("on", "on")) << Both::chosen(body);
        EXPECT_THAT(std::exchange(game.log, {}),
                    ElementsAre(AllOf(HasSubstr(name + ":2:"), HasSubstr(message), HasSubstr("'Van'"))))
            << Both::chosen(body);
    }
}

TEST_P(Both, AnErrorIsReportedOnceAndStopsOnlyItsEntity) {
    expect_stopped(*this,
                   {{"nope()", "nope();"},
                    {"error('no')", "throw new Error('no');"},
                    {"error({})", "throw {};"},
                    {"local function f() return 1 + f() end f()", "(function f() { return 1 + f(); })();"},
                    {"local t = {} t.t = t Event.send('x', e, t)", "const t = {}; t.t = t; Event.send('x', e, t);"},
                    {"Event.send('x', e, {print})", "Event.send('x', e, [print]);"}},
                   "has stopped");
}

TEST_P(Both, AMisspeltCommandIsToldTheNearest) {
    expect_stopped(*this,
                   {{"Transform.set_postion(e, 1, 2)", "JSON.stringify(Entity) + Entity; Transform.set_postion(e);"}},
                   R"(there is no command Transform.set_postion (did you mean "set_position"?))");
}

TEST_P(Both, ThereAreNoFilesProcessesOrClocks) {
    expect_stopped(*this,
                   {{"io.open('made', 'w')", "std.open('made', 'w');"},
                    {"os.time()", "Date.now();"},
                    {"load('return 1')", "eval('1');"},
                    {"debug.sethook()", "os.getcwd();"}},
                   "has stopped");
}

TEST_P(Both, NoScriptOutlastsItsBudgets) {
    expect_stopped(
        *this,
        {{"while true do end", "for (;;) {}"},
         {"while true do pcall(function() while true do end end) end", "for (;;) try { for (;;) {} } catch {}"},
         {"pcall(function() repeat until false end)", "try { do {} while (true); } finally { for (;;) {} }"},
         {"coroutine.resume(coroutine.create(function() ::a:: goto a end))", "(function*() { for (;;) {} })().next();"},
         {"('a'):rep(40):find(('a*'):rep(40) .. 'b')", "/(a*)*b/.test('a'.repeat(60));"},
         {"local t = {} while true do t[#t + 1] = {} end", "const t = []; for (;;) t.push({});"},
         {"pcall(string.rep, 'x', 1 << 28)", "try { 'x'.repeat(1 << 28).toUpperCase(); } catch {}"},
         {"while true do pcall(Entity.spawn) end", "for (;;) try { Entity.spawn(); } catch {}"}},
        "budget");
}

TEST_P(Both, ALoopOfSlowInstructionsIsStoppedByItsTime) {
    const Sources texts{"local a, b = ('x'):rep(200000), ('x'):rep(200000) ",
                        "const a = 'x'.repeat(2e5), b = 'x'.repeat(2e5); "};
    expect_stopped(*this,
                   {texts + Sources{"while a == b do end", "while (a === b);"},
                    texts + Sources{"while true do pcall(function() while a <= b do end end) end",
                                    "for (;;) try { while (a <= b); } catch {}"},
                    texts + Sources{"local t = {a, b, a, b} while true do table.sort(t) end",
                                    "for (const n = 3n ** 200000n;;) try { n * n; } catch {}"}},
                   "0.05 seconds", {.instructions = UINT64_MAX, .seconds = 0.05});
}

TEST_P(Both, BudgetsAreForOneCallbackAndGarbageDoesNotCount) {
    world.resource<ScriptLimits>() = {.instructions = 2'000'000, .memory = 1 << 20};
    start({"function update() for i = 1, 4000 do local s = ('x'):rep(500) .. i end Test.note('done') end",
           "function update() { for (let i = 0; i < 4000; ++i) 'x'.repeat(500) + i; Test.note('done'); }"});
    EXPECT_EQ(play(10).size(), 10);
    EXPECT_THAT(log, IsEmpty());
}

TEST_P(Both, OneScriptCannotBreakAnothersLibrary) {
    const std::string other =
        write({"function update() Test.note(math.abs(-1)) end", "function update() { Test.note(Math.abs(-1)); }"}, "b");
    start({"math.abs = nil Test.note = nil", "try { Math.abs = null; } catch {} try { Test.note = null; } catch {}"},
          "", {entity("Van", other)});
    EXPECT_THAT(play(), ElementsAre("1"));
}

TEST_P(Both, AnImportStaysInTheProject) {
    const Scratch outside;
    outside.write(file(), "");
    const auto importing = [](const std::string& path) {
        return Sources{"require '" + path + "'", "import '" + path + "';"};
    };
    start(importing((outside.path / file()).string()), "",
          {entity("Van", write(importing("../" + outside.path.filename().string() + "/" + file()), "b"))});
    play();
    EXPECT_THAT(log, ElementsAre(HasSubstr("outside the project"), HasSubstr("outside the project")));
}

TEST_P(Both, AnErrorInAnImportNamesThatFile) {
    write({"\n\nreturn function() nope() end", "\n\nexport default function() { nope(); }"}, "b");
    start({"local f = require 'b' function update() f() end", "import f from './b.js'; function update() { f(); }"});
    play();
    EXPECT_THAT(log, ElementsAre(HasSubstr(file("b") + ":3:")));
}

TEST_P(Both, LinesAreRightAfterAByteOrderMarkAndCrLf) {
    start(Sources{"\xEF\xBB\xBF-- \xC3\xA9\r\n\r\n", "\xEF\xBB\xBF// \xC3\xA9\r\n\r\n"} +
          callback("init(e)", "nope();"));
    play();
    EXPECT_THAT(log, ElementsAre(AllOf(HasSubstr(file() + ":3:"), HasSubstr("nope"))));
}

TEST_P(Both, ASyntaxErrorIsFoundByCheckAndReportedOnceForAllItsEntities) {
    start({"Test.note(1)\nx = = 1", "Test.note(1);\nx = = 1;"}, "", {entity("Van", file())});
    const Diagnostics found = check_script(app, folder.path / file(), AssetRoot::of(folder.path));
    ASSERT_EQ(found.size(), 1);
    EXPECT_EQ(found[0].line, 2);
    EXPECT_THAT(play(2), IsEmpty());
    EXPECT_THAT(log, ElementsAre(AllOf(HasSubstr(file() + ":2:"), HasSubstr("Car"))));
}

TEST_P(Both, CheckFollowsImports) {
    write({"require '../top'\nrequire('gone') local t = {} t.require 'x' require(t .. 'x') -- require 'y'",
           "import '../top.js';\nimport 'gone';"},
          "lib/near");
    write({"require 'lib.a' require 'lib.bad'", "import './lib/a.js'; import './lib/bad.js';"}, "top");
    write({"\n\nx = = 1", "\n\nx = = 1;"}, "lib/bad");
    write({"Test.note(require 'near')", "import './near.js'; Test.note(1);"}, "lib/a");
    Lines found;
    for (const Diagnostic& each : check_script(app, folder.path / file("lib/a"), AssetRoot::of(folder.path)))
        found.push_back(each.text());
    EXPECT_THAT(found, ElementsAre(AllOf(HasSubstr(file("lib/near") + ":2:"), HasSubstr(file("gone"))),
                                   HasSubstr(file("lib/bad") + ":3:")));
    EXPECT_THAT(notes, IsEmpty());
}

TEST_P(Both, AnErrorAfterAReloadSaysThatInitHasNotRun) {
    start({"local t function init() t = {} end function update() t.x = 1 end",
           "let t; function init() { t = {}; } function update() { t.x = 1; }"});
    play();
    Snapshot(app).restore(app);
    play();
    EXPECT_THAT(log, ElementsAre(HasSubstr("on_load in place of init")));
}

TEST_P(Both, OneMistakeInThousandsOfEntitiesDoesNotBuryTheLog) {
    start(callback("update(e)", "nope();"));
    world.spawn_batch(1000, Script{file()});
    play(2);
    ASSERT_EQ(log.size(), 10);
    EXPECT_THAT(log.back(), HasSubstr("not listed"));
}

TEST_P(Both, RandomNumbersFollowTheSeedTheFrameAndTheEntityAlone) {
    const Sources source{"function update() Test.note(math.random(), math.random()) end",
                         "function update() { Test.note(Math.random(), Math.random()); }"};
    const auto run = [&](std::uint64_t seed, const std::string& first) {
        Playing game;
        game.world.set_seed(seed);
        game.folder.write(file(), chosen(source));
        game.load({entity("Car", first), entity("Van", file())});
        return game.play(2);
    };
    const Lines both = run(1, file());
    EXPECT_EQ(std::set(both.begin(), both.end()).size(), 4);
    EXPECT_THAT(run(1, ""), ElementsAre(both[1], both[3]));
    EXPECT_NE(run(2, file()), both);
}

} // namespace
} // namespace orrery
