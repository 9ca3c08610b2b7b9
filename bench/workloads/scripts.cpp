// 10,000 entities, each with a Lua script that reads and writes its position. Orrery's side is a whole frame, with each
// entity's own variables, the budgets and the checks of every argument.
#include "workload.hpp"

#include <orrery/app/app.hpp>
#include <orrery/components/transform.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/script.hpp>

#include <lua.hpp>

#include <bit>
#include <random>

namespace bench {
namespace {

using namespace orrery;

constexpr std::size_t count = 10'000;
constexpr int frames = 32;
constexpr double dt = 1.0 / 64;
constexpr const char* source = R"(
function update(entity, dt)
    local x, y = Transform.get_position(entity)
    Transform.set_position(entity, x + 60 * dt, y - 30 * dt)
end)";

Vec3 start(std::size_t index) {
    return {static_cast<float>(index), 0, 0};
}

std::uint64_t checksum(Vec3 position) {
    return std::bit_cast<std::uint64_t>(Vec2(position));
}

Sample on_orrery() {
    const auto file =
        std::filesystem::temp_directory_path() / ("orrery-" + std::to_string(std::random_device()()) + ".lua");
    write_file(file, source).value();
    App app;
    World& world = app.import(scripts).world();
    world.set_threads(1);
    for (std::size_t i = 0; i < count; ++i) world.spawn(Transform{start(i)}, Script{file.string()});
    world.progress(dt);
    std::filesystem::remove(file);
    world.progress(dt);

    const double time = time_each(count * frames, [&] {
        for (int frame = 0; frame < frames; ++frame) world.progress(dt);
    });
    std::uint64_t sum = 0;
    world.query<const Transform>().each([&](const Transform& transform) { sum += checksum(transform.position); });
    return {time, sum};
}

Vec3& position(lua_State* state) {
    return (*static_cast<Vec3**>(lua_getextraspace(state)))[lua_tointeger(state, 1)];
}

int get_position(lua_State* state) {
    const Vec3& at = position(state);
    for (int axis = 0; axis < 3; ++axis) lua_pushnumber(state, at[axis]);
    return 3;
}

int set_position(lua_State* state) {
    Vec3& at = position(state);
    at.x = static_cast<float>(lua_tonumber(state, 2));
    at.y = static_cast<float>(lua_tonumber(state, 3));
    return 0;
}

// One function for all, kept on the stack, with accessors that check nothing.
Sample on_bare_lua() {
    std::vector<Vec3> positions(count);
    for (std::size_t i = 0; i < count; ++i) positions[i] = start(i);
    const std::unique_ptr<lua_State, void (*)(lua_State*)> owner(luaL_newstate(), lua_close);
    lua_State* const state = owner.get();
    *static_cast<Vec3**>(lua_getextraspace(state)) = positions.data();
    constexpr luaL_Reg accessors[] = {{"get_position", get_position}, {"set_position", set_position}, {}};
    lua_newtable(state);
    luaL_setfuncs(state, accessors, 0);
    lua_setglobal(state, "Transform");
    if (luaL_dostring(state, source)) throw Error(lua_tostring(state, -1));
    lua_getglobal(state, "update");

    const auto run = [&](int times) {
        for (int frame = 0; frame < times; ++frame)
            for (std::size_t i = 0; i < count; ++i) {
                lua_pushvalue(state, 1);
                lua_pushinteger(state, static_cast<lua_Integer>(i));
                lua_pushnumber(state, dt);
                if (lua_pcall(state, 2, 0, 0) != LUA_OK) throw Error(lua_tostring(state, -1));
            }
    };
    run(2);
    const double time = time_each(count * frames, [&] { run(frames); });
    std::uint64_t sum = 0;
    for (const Vec3& at : positions) sum += checksum(at);
    return {time, sum};
}

} // namespace

void add_scripts(Workloads& all) {
    all.push_back({"scripts", "ns an entity", "bare Lua on arrays", 0.6, [] { return Sides{on_orrery, on_bare_lua}; }});
}

} // namespace bench
