// What only JavaScript has, through the interface of a language.
#include "language.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace orrery::scripting {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class TestHost final : public Host {
public:
    explicit TestHost(App& app) : Host(app) {}

    bool run(const ScriptCommand& command, std::span<const ScriptValue> arguments) noexcept override {
        try {
            command(call_, arguments);
            return true;
        } catch (const std::exception& error) {
            error_ = error.what();
            return false;
        }
    }
    std::expected<const Source*, std::string> import(std::string_view path, std::string_view,
                                                     std::string_view) noexcept override {
        for (const Source& file : files)
            if (path.ends_with(file.name)) return &file;
        return std::unexpected("there is no " + std::string(path));
    }
    std::uint64_t random() noexcept override { return std::uint64_t{1} << 62; }
    void reseed(std::uint64_t) noexcept override {}
    void print(std::string_view line) noexcept override { lines.emplace_back(line); }
    using Host::limits_;

    std::vector<Source> files;
    std::vector<std::string> lines;
};

class JavaScript : public testing::Test {
protected:
    JavaScript() {
        ScriptApi& api = ScriptApi::of(app);
        api.command("Test", "echo", {"value"}, "Gives it back.", [](ScriptValue value) { return value; });
        api.command("Test", "line", {}, "Gives the caller's line.", [this] { return language->where().line; });
        for (const ScriptCommand& command : api.commands()) language->bind(command);
        host.limits_.instructions = 2'000'000;
        host.limits_.memory = 8 << 20;
    }

    /// Updates each of so many entities twice, and gives the first fault as `file:line: message`.
    std::string play(const std::string& text, int entities = 1) {
        const auto show = [](const Fault& fault) {
            return fault.file + ':' + std::to_string(fault.line) + ": " + fault.message;
        };
        host.lines.clear();
        const auto program = language->compile({"main.js", text});
        if (!program) return show(program.error());
        std::vector<std::unique_ptr<Instance>> instances;
        for (int i = 0; i < entities; ++i) {
            auto instance = (*program)->instantiate();
            if (!instance) return show(instance.error());
            instances.push_back(std::move(*instance));
        }
        for (int frame = 0; frame < 2; ++frame)
            for (const auto& instance : instances)
                if (const std::optional<Fault> fault = instance->call({0, "update"}, {})) return show(*fault);
        return "";
    }

    /// The text that the expression gives.
    std::string value_of(const std::string& expression) {
        const std::string fault = play("print(" + expression + ")");
        return host.lines.empty() ? fault : host.lines[0];
    }

    App app;
    TestHost host{app};
    std::unique_ptr<Language> language = make_javascript(host);
};

TEST_F(JavaScript, EveryWayToDeclareGivesAnEntityItsOwnVariable) {
    for (const char* text :
         {"let n = 0; function update() { print(++n) }", "var n = 0; const update = () => print(++n)",
          "n = 0\nupdate = function () { print(++n) }", "const s = {n: 0}; export function update() { print(++s.n) }",
          "class C { static n = 0 }\nlet a, update = () => print(++C.n)",
          "const {update} = (() => { let n = 0; return {update() { print(++n) }} })()",
          "#!/bin/game\nglobalThis.n = 0; function update() { print(++globalThis.n) } // end"}) {
        EXPECT_EQ(play(text, 2), "") << text;
        EXPECT_THAT(host.lines, ElementsAre("1", "1", "2", "2")) << text;
    }
}

TEST_F(JavaScript, ACallbackMayBeReplaced) {
    EXPECT_EQ(play("function update() { print('a'); update = () => print('b') }"), "");
    EXPECT_THAT(host.lines, ElementsAre("a", "b"));
    EXPECT_THAT(play("\nconst update = 3"), HasSubstr("main.js:2: update is a callback's name"));
}

TEST_F(JavaScript, KeywordsInTextAndAsKeysAreLeftAlone) {
    EXPECT_EQ(value_of(R"("throw for(" + '\' import' + `export ${`while ${1 / 2}`} do` + /[/']throw/.source)"),
              "throw for(' importexport while 0.5 do[/']throw");
    EXPECT_EQ(value_of("Object.keys({throw: 1, for: 2, import() {}, while(x) {}, catch(e) {}}).join()"),
              "throw,for,import,while,catch");
    EXPECT_EQ(play("let n = 0\nouter: for (;;) { do { if (++n < 3) continue outer } while (false); break }\n"
                   "if (n < 0) while (true); else print(n)\nif (n) /for'/.test('') || print(n / 3, n / 1)"),
              "");
    EXPECT_THAT(host.lines, ElementsAre("3", "1 3"));
}

TEST_F(JavaScript, AFaultHasItsLine) {
    for (const char* line :
         {"nope()", "null.x", "throw 'text'", "throw {a: 1}", "throw new Error('x')", "for (;;) {}", "while (true);",
          "do {} while (true)", "here: for (;;) continue here", "let x = ;", "[1].map(() => nope)", "Test.echo(print)",
          "JSON.parse('{')", "(function f() { f() })()", "for (let s = 'x';;) s = [s, s].join()", "import('./a.js')"})
        EXPECT_THAT(play(std::string("function update() {\r\n  let a = Math.abs(1)\r\n\r\n  ") + line + "\r\n}"),
                    testing::StartsWith("main.js:4: "))
            << line;
    EXPECT_THAT(play("\n}); (function () {"), HasSubstr("main.js:2: SyntaxError"));
    EXPECT_EQ(value_of("\n\nTest.line()"), "3");
}

TEST_F(JavaScript, NothingCatchesTheEndOfABudget) {
    const std::pair<std::string, const char*> hogs[] = {
        {"for (;;) {}", "instructions"},
        {"/(a+)+$/.test('a'.repeat(50) + 'b')", "instructions"},
        {"Array(4e9).indexOf(1)", "instructions"},
        {"Array(4e9).keys().drop(4e9).next()", "instructions"},
        {"for (const n = 3n ** 30000n;;) n * n", "instructions"},
        {"[].concat(Array(4e9))", "instructions"},
        {"[Array(4e9)].flat()", "instructions"},
        {"[1].flatMap(() => Array(4e9))", "instructions"},
        {"Array.prototype.reverse.call({length: 2 ** 53 - 1})", "instructions"},
        {"const a = new Uint8Array(4e6); for (;;) a.indexOf(1)", "instructions"},
        {"'a'.repeat(2e6).includes('a'.repeat(1e6) + 'b')", "instructions"},
        {"for (;;) 'x'.repeat(1e6)", "instructions"},
        {"for (;;) (async () => { for (;;) {} })().catch(() => {})", "instructions"},
        {"(function f() { Promise.resolve().then(f) })()", "instructions"},
        {"let a = [1]; for (let i = 0; i < 40; ++i) a = [a, a]; Test.echo(a)", "budget"},
        {"'x'.repeat(1e9)", "memory"},
        {"new ArrayBuffer(1e9)", "memory"},
        {"for (const a = [];;) a.push({})", "memory"},
        {"(function f() { f() })()", "stack"},
        {"JSON.parse('['.repeat(1e6))", "stack"}};
    for (const auto& [hog, budget] : hogs) {
        for (const std::string& body : {hog, "try { " + hog + " } catch { print('caught') }",
                                        "for (;;) try { " + hog + " } finally { continue }"}) {
            if (hog.contains("Promise") && body.contains("finally")) continue;
            const std::string fault = play("\nfunction update() { " + body + " }");
            EXPECT_THAT(fault, testing::AllOf(HasSubstr("main.js:2: "), HasSubstr(budget))) << body;
            EXPECT_THAT(host.lines, ElementsAre()) << body;
            EXPECT_EQ(value_of("1 + 1"), "2");
        }
    }
}

TEST_F(JavaScript, GarbageInCyclesIsNotHeldAgainstAScript) {
    host.limits_.instructions = 50'000'000;
    EXPECT_EQ(play("function update() { for (let i = 0; i < 500; ++i) { const a = {b: 'x'.repeat(1e5)}; a.a = a } }"),
              "");
}

TEST_F(JavaScript, PromisesRunAtTheEndOfTheCallbackThatSettlesThem) {
    EXPECT_EQ(play("let wake; (async () => { await new Promise(r => wake = r); print('woken') })()\n"
                   "function update() { wake(); print('update') }"),
              "");
    EXPECT_THAT(host.lines, ElementsAre("update", "woken", "update"));
    EXPECT_THAT(play("async function update() {\nawait 1\nnope() }"), HasSubstr("main.js:3: nothing handled"));
    EXPECT_EQ(play("Promise.reject(1).catch(() => {})"), "");
}

TEST_F(JavaScript, TheWaitingPromisesOfAFailedScriptNeverRun) {
    EXPECT_THAT(play("Promise.resolve().then(() => print('late')); nope()"), HasSubstr("nope"));
    EXPECT_THAT(host.lines, ElementsAre());
    EXPECT_EQ(value_of("'next'"), "next");
    EXPECT_THAT(host.lines, ElementsAre("next"));
}

TEST_F(JavaScript, EveryFormOfImportAndExportWorks) {
    host.files = {{"a.js", "export let count = 0, [b, {c: d}] = [1, {c: 2}]\nexport function bump() { ++count }\n"
                           "const e = 5; export {e, e as f}\nexport default class { x = 7 }"},
                  {"b.js", "export * from 'a.js'; export * as all from 'a.js'; export {default as K} from 'a.js'"}};
    EXPECT_EQ(
        play("bump()\nimport C, {count,\nbump, d as two} from './a.js'\nimport * as m from './b.js'; import 'a.js'\n"
             "print(count, two, new C().x, m.b, m.f, m.all.count, m.K === C, m.default, Test.line())"),
        "");
    EXPECT_THAT(host.lines, ElementsAre("1 2 7 1 5 1 true undefined 5"));
}

TEST_F(JavaScript, AnImportedFunctionMayBeCalledInEveryWay) {
    host.files = {{"a.js", "export const f = (a = 1) => a, none = null"}};
    EXPECT_EQ(play("import {f, none} from 'a.js'; print(f?.(), (f)?.(2), none?.(), f(...[3]), f`4`[0], typeof f)"), "");
    EXPECT_THAT(host.lines, ElementsAre("1 2 undefined 3 4 function"));
}

TEST_F(JavaScript, TwoScriptsMayImportEachOther) {
    host.files = {{"even.js", "import {odd} from 'odd.js'; export const even = n => n == 0 || odd(n - 1)"},
                  {"odd.js", "import {even} from 'even.js'; export const odd = n => n != 0 && even(n - 1)"}};
    EXPECT_EQ(play("import {even} from 'even.js'; print(even(10), even(7))"), "");
    EXPECT_THAT(host.lines, ElementsAre("true false"));
}

TEST_F(JavaScript, ABadImportIsReportedWhereTheFaultIs) {
    host.files = {{"a.js", "export const speed = 1"}, {"bad.js", "\n\nlet = ;"}, {"fails (2).js", "\nnope()"}};
    EXPECT_EQ(play("\nimport {sped} from 'a.js'"),
              R"(main.js:2: "a.js" does not export "sped" (did you mean "speed"?))");
    EXPECT_EQ(play("\nimport 'none.js'"), "main.js:2: there is no none.js");
    EXPECT_THAT(play("import 'bad.js'"), HasSubstr("bad.js:3: SyntaxError"));
    EXPECT_THAT(play("import 'fails (2).js'"), HasSubstr("fails (2).js:2: "));
    EXPECT_THAT(play("import {speed} from 'a.js'\nspeed = 2"), HasSubstr("main.js:2: TypeError"));
    EXPECT_THAT(play("import {a b} from 'a.js'"), HasSubstr("main.js:1: SyntaxError: expected a comma"));
}

TEST_F(JavaScript, TheLibraryHasNoClockAndCannotBeChanged) {
    for (const std::string name : {"Date", "performance", "std", "os", "WeakRef", "Atomics", "fetch", "process"})
        EXPECT_EQ(value_of("typeof " + name), "undefined");
    EXPECT_THAT(play("Date.now()"), HasSubstr("no clock"));
    for (const char* change : {"Math.floor = null", "Array.prototype.push = 1", "Test.echo = 1", "Math = 1"})
        EXPECT_THAT(play(change), HasSubstr("TypeError")) << change;
    EXPECT_EQ(value_of("Math.random(), [3, 1].sort().indexOf(3), Object.assign(new Error, {name: 'Mine'})"),
              "0.25 1 Mine");
}

TEST_F(JavaScript, TheCountedLibraryGivesTheStandardResults) {
    EXPECT_EQ(
        value_of("[1, , [2, [3]]].flat(), [[[1]]].flat(Infinity), [1, 2].flatMap(n => [n, [n]]), [1].concat(2, [3])"),
        "[1,2,[3]] [1] [1,[1],2,[2]] [1,2,3]");
    EXPECT_EQ(value_of("[...[1, 2, 3].values().drop(1.5)], [...[1].values().drop(Infinity)]"), "[2,3] []");
    EXPECT_THAT(play("[].values().drop(-1)"), HasSubstr("RangeError"));
}

TEST_F(JavaScript, PrintShowsWhatAMapOrASetHolds) {
    EXPECT_EQ(value_of("new Set([1]), {m: new Map([[2, 3]])}"), R"([1] {"m":[[2,3]]})");
}

TEST_F(JavaScript, DataCrossesUnchanged) {
    EXPECT_EQ(value_of(R"(Test.echo({b: [1, 0.5, null, true], a: "é\0", ["__proto__"]: {}, gone: undefined}))"),
              R"({"b":[1,0.5,null,true],"a":"é\u0000","__proto__":{}})");
    EXPECT_EQ(value_of("Test.echo(2 ** 53) === 2 ** 53, Test.echo(2n ** 60n) === 2n ** 60n"), "true true");
    EXPECT_THAT(play("const a = []; a.push(a); Test.echo(a)"), HasSubstr("holds itself"));
    EXPECT_THAT(play("Test.echo(new Map)"), HasSubstr("Test.echo: expected numbers"));
}

TEST_F(JavaScript, AnyThreadMayCallIt) {
    EXPECT_EQ(value_of("1"), "1");
    std::jthread([this] {
        EXPECT_EQ(value_of("(function f(n) { return n && 1 + f(n - 1) })(500)"), "500");
        EXPECT_THAT(play("(function f() { f() })()"), HasSubstr("stack"));
    }).join();
}

TEST_F(JavaScript, TenThousandEntitiesTakeUnderAKilobyteAndAHalfEach) {
    host.limits_.total_memory = 15'000'000;
    EXPECT_EQ(play("let speed = 1; function init() { speed = 2 } function update() { speed += 1 }", 10'000), "");
}

} // namespace
} // namespace orrery::scripting
