#include "playing.hpp"

#include <lua.hpp>

namespace orrery {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Lua : public Playing, public testing::Test {
protected:
    void SetUp() override { load({}); }

    Lines run(const std::string& source) {
        const std::string name = "case" + std::to_string(++cases_) + ".lua";
        folder.write(name, source);
        world.spawn(Script{name});
        return play();
    }

    /// What `source` returns in a Lua with its own libraries.
    static std::string in_plain_lua(const std::string& source) {
        const std::unique_ptr<lua_State, void (*)(lua_State*)> state(luaL_newstate(), lua_close);
        luaL_openlibs(state.get());
        EXPECT_FALSE(luaL_dostring(state.get(), source.c_str()));
        return lua_tostring(state.get(), -1);
    }
    void expect_as_in_plain_lua(const std::string& source) {
        world.resource<ScriptLimits>().instructions = 1'000'000'000;
        const Lines ours = run("Test.note((function() " + source + " end)())");
        ASSERT_THAT(log, IsEmpty());
        std::istringstream got(ours.at(0)), wanted(in_plain_lua(source));
        for (std::string a, b; std::getline(wanted, b);) {
            std::getline(got, a);
            ASSERT_EQ(a, b);
        }
    }

private:
    int cases_ = 0;
};

const std::string trials = R"(
    local out, state = {}, 1
    local function draw(n) state = state * 6364136223846793005 + 1442695040888963407 return (state >> 33) % n end
    local function show(ok, ...)
        local parts = {}
        for i = 1, ok and select('#', ...) or 0 do parts[i] = tostring((select(i, ...))) end
        return ok and table.concat(parts, ',') or 'error'
    end
)";

TEST_F(Lua, ACallbackThatIsLocalIsAnErrorUnlessTheScriptUsesIt) {
    EXPECT_THAT(run("local function init() Test.note(1) end local function unused() end init()"), ElementsAre("1"));
    run("\nlocal function update() end");
    EXPECT_THAT(log, ElementsAre(AllOf(HasSubstr("case2.lua:2:"), HasSubstr("must not be local"))));
}

TEST_F(Lua, PatternsMatchAsLuasOwnDo) {
    expect_as_in_plain_lua(trials + R"lua(
        local items = {'a', 'b', '.', '%a', '%d', '%S', '%p', '%u', '%w', '%x', '[ab]', '[^a]', '[a-c%d]', '[]]', '[a-]', '*', '+', '-',
                       '?', '(', ')', '()', '(a)', '(.-)', '(%w+)', '^', '$', '%1', '%b()', '%baa', '%f[%w]', '%', '[', '%.', ' '}
        local letters = {'a', 'a', 'b', 'c', 'B', '1', ' ', '(', ')', '.', '-', ']'}
        local replacements = {'x', '%0%1', '%2', '%%', '%', {a = 'A', b = false}, function(a, b) return b or a end}
        local function some(from, most)
            local text = ''
            for _ = 1, draw(most) do text = text .. from[draw(#from) + 1] end
            return text
        end
        local function all(text, pattern, at)
            local found = ''
            for a, b in text:gmatch(pattern, at) do found = found .. a .. '/' .. tostring(b) .. ';' end
            return found
        end
        for i = 1, 20000 do
            local text, pattern, at = some(letters, 10), some(items, 6), i % 3 == 0 and draw(24) - 12 or nil
            out[i] = table.concat({text, pattern, show(pcall(string.find, text, pattern, at, i % 7 == 0)),
                show(pcall(string.match, text, pattern, at)), show(pcall(all, text, pattern, at)),
                show(pcall(string.gsub, text, pattern, replacements[draw(#replacements) + 1], at))}, ' | ')
        end
        return table.concat(out, '\n'))lua");
}

TEST_F(Lua, TableFunctionsActAsLuasOwnDo) {
    expect_as_in_plain_lua(trials + R"(
        for i = 1, 2000 do
            local t = {}
            for j = 1, draw(9) do t[j] = draw(20) end
            out[i] = table.concat({show(pcall(table.insert, t, draw(11), 5)), show(pcall(table.insert, t, 6)),
                show(pcall(table.remove, t, draw(11))), show(pcall(table.remove, t)), show(pcall(table.unpack, t, draw(3))),
                show(pcall(table.sort, t, i % 2 == 0 and function(a, b) return a > b end or nil)),
                show(pcall(table.concat, t, '-', draw(3)))}, ' | ')
        end
        return table.concat(out, '\n'))");
}

TEST_F(Lua, CountingInstructionsChangesNoMeaning) {
    expect_as_in_plain_lua(R"lua(
        local count_0, text = 0, "do \" end" .. 'function \z
            (' .. [==[ do ]] repeat ]==] --[[ do ]] -- function
        local function add(--[[ ) ]] ...) (function(n) count_0 = count_0 + n end)(select('#', ...)) end
        for i = 1, 4 do if i % 2 == 0 then goto continue end local x = i add(x, x) ::continue:: end
        repeat local done = count_0 > 6 add(1) until done
        do end while (function() return false end)() do end
        return text .. count_0)lua");
}

TEST_F(Lua, KeysComeInOrderWhateverTheirHistory) {
    EXPECT_THAT(run(R"(
        local objects, t, order, again = {}, {}, {}, {}
        for i = 1, 6 do objects[i] = i % 3 == 0 and {} or i % 3 == 1 and function() return i end or coroutine.create(print) end
        for i = 6, 1, -1 do t[objects[i]] = 'o' .. i end
        for _, key in ipairs({'b', true, 10, 'a', -1, 2.5, false, 1, 'ab'}) do t[key] = tostring(key) end
        for key, value in pairs(t) do order[#order + 1] = value t.b = nil end
        for key, value in next, t do again[#again + 1] = value t[key] = nil end
        Test.note(table.concat(order, ' '))
        Test.note(table.concat(again, ' ') == table.concat(order, ' '), next(t)))"),
                ElementsAre("-1 1 2.5 10 a ab false true o1 o2 o3 o4 o5 o6", "true null"));
}

TEST_F(Lua, SortKeepsEqualItemsInOrder) {
    EXPECT_THAT(run(R"(
        local t, stable = {}, true
        for i = 1, 500 do t[i] = i end
        table.sort(t, function(a, b) return a % 3 < b % 3 end)
        for i = 2, 500 do stable = stable and (t[i - 1] % 3 < t[i] % 3 or t[i - 1] < t[i]) end
        Test.note(stable))"),
                ElementsAre("true"));
}

TEST_F(Lua, NothingShowsAnAddressOrTheCollector) {
    EXPECT_THAT(run(R"(
        local weak = setmetatable({{}}, {__mode = 'v'})
        for i = 1, 200000 do local garbage = {} end
        Test.note(tostring({}):find('0x'), ('%s %s'):format(math.abs, {}):find('0x'), #weak, collectgarbage)
        Test.note((pcall(string.format, '%5p', {})), (pcall(setmetatable, {}, {__gc = print}))))"),
                ElementsAre("null null 1 null", "false false"));
}

TEST_F(Lua, LibraryCallsAndHandlersCannotDodgeTheBudgets) {
    world.resource<ScriptLimits>() = {.instructions = 1'000'000, .memory = 4 << 20};
    for (const char* const source :
         {"local function f() return f() end f()", "function update() return update() end",
          "function update() return _ENV['up' .. 'date']() end", "xpcall(error, function() while true do end end)",
          "local t <close> = setmetatable({}, {__close = function() while true do end end})",
          "while true do coroutine.wrap(function() end)() end", "table.move({}, 1, math.maxinteger - 1, 2)",
          "table.concat(setmetatable({}, {__index = table.concat}), '', 1, 1 << 60)",
          "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 1)",
          "local s = ('x'):rep(1 << 19) while true do local t = s .. s end",
          "local s = 'x' while true do s = s .. s end", "local s = ('x'):rep(1 << 19) while true do utf8.len(s) end",
          "local s = ('x'):rep(1 << 19) s:find(('x'):rep(1 << 18) .. 'y', 1, true)",
          "local t = {} for i = 1, 60 do t = {t, t} end Event.send('x', nil, t)"}) {
        run(source);
        EXPECT_THAT(std::exchange(log, {}), ElementsAre(AllOf(HasSubstr(".lua:1:"), HasSubstr("budget")))) << source;
    }
    EXPECT_THAT(run("Test.note(#(''):rep(1 << 60))"), ElementsAre("0"));
}

TEST_F(Lua, AScriptThatHoardsMeetsTheTotalBudget) {
    world.resource<ScriptLimits>().total_memory = 4 << 20;
    run("kept = {} function update() kept[#kept + 1] = ('x'):rep(1 << 18) end");
    play(30);
    EXPECT_THAT(log, ElementsAre(HasSubstr("the scripts have used up their budget")));
    EXPECT_THAT(run("Test.note(#('x'):rep(1 << 20))"), ElementsAre("1048576"));
}

TEST_F(Lua, ACoroutineLivesAcrossFramesAndItsErrorHasItsOwnLine) {
    EXPECT_THAT(run("update = coroutine.wrap(function()\nTest.note(1) coroutine.yield() Test.note(2)\nnope() end)"),
                ElementsAre("1"));
    EXPECT_THAT(play(), ElementsAre("2"));
    run("coroutine.yield()");
    EXPECT_THAT(log, ElementsAre(HasSubstr("case1.lua:3:"), HasSubstr("can yield")));
}

TEST_F(Lua, WhatAnImportAddsToGlobalsAndLibrariesIsShared) {
    folder.write("lib/util.lua", "require 'near' function string.twice(s) return s .. s end");
    folder.write("lib/near.lua", "function half(x) return x / 2 end");
    folder.write("loop.lua", "require 'loop'");
    EXPECT_THAT(run("require 'lib/util' Test.note(half(3), ('a'):twice()) require 'loop'"), ElementsAre("1.5 aa"));
    EXPECT_THAT(log, ElementsAre(HasSubstr("loop.lua is required while it is being loaded")));
}

TEST_F(Lua, ALibrarysNameCanBeAnEntitysOwnVariable) {
    EXPECT_THAT(run("table = {n = 1} function update() Test.note(rawget(_G, 'table').n) end"), ElementsAre("1"));
    EXPECT_THAT(run("math, x = {n = 0}, 1 function update() math.n = math.n + 2 Test.note(math.n) end"),
                ElementsAre("1", "2"));
    EXPECT_THAT(run("_ENV.string = {n = 3} Test.note(string.n)"), ElementsAre("3", "1", "4"));
}

TEST_F(Lua, ACallbackCanBeDefinedLateOrByAComputedName) {
    EXPECT_THAT(run("function init() update = function() Test.note(1) update = nil end end"), ElementsAre("1"));
    EXPECT_THAT(run("_G['fixed_' .. 'update'] = function() Test.note(2) end"), ElementsAre("2"));
}

TEST_F(Lua, AMisspeltCommandGetsTheNearestName) {
    run("Transform.get_postion(1)");
    EXPECT_THAT(log, ElementsAre(HasSubstr("did you mean \"get_position\"")));
}

} // namespace
} // namespace orrery
