#include "playing.hpp"

namespace orrery {
namespace {

std::uint64_t hash_on(unsigned threads) {
    Playing game;
    game.world.set_threads(threads);
    game.world.set_grain(0);
    game.folder.write("a.lua", R"(
        function update(e)
            local set = {}
            for i = 1, 4 do set[{i}] = math.random(100) end
            for key, x in pairs(set) do
                Entity.spawn({transform = {}, velocity = {x = x * key[1]}, lifetime = {remaining = x / 500},
                              script = {source_path = 'b.js'}})
            end
        end)");
    game.folder.write("b.js", R"(
        function update(e) { Transform.set_rotation(e, Math.random()); }
        function on_despawn(e) { Entity.spawn({Fuel: {litres: Transform.get_position(e)[0]}}); })");
    game.load({Playing::entity("Car", "a.lua"), Playing::entity("Van", "a.lua")});
    game.play(40);
    EXPECT_THAT(game.log, testing::IsEmpty());
    EXPECT_GT(game.world.size(), 300);
    return game.app.hash();
}

TEST(Scripts, GiveOneHashOnAnyNumberOfThreads) {
    const std::uint64_t alone = hash_on(1);
    for (const unsigned threads : {2U, 8U}) EXPECT_EQ(hash_on(threads), alone);
}

} // namespace
} // namespace orrery
