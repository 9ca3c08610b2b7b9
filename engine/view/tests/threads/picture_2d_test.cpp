#include <orrery/components/light_2d.hpp>
#include <orrery/components/sprite_animator.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/view_2d.hpp>

#include <gtest/gtest.h>

using namespace orrery;

TEST(Picture2DThreads, ThePacketAndTheHashAreTheSameOnAnyNumberOfThreads) {
    const auto play = [](unsigned threads) {
        App app;
        World& world = app.import(gameplay).import(view_2d).world();
        world.set_threads(threads);
        world.set_grain(0);
        world.spawn(Transform{}, Camera2D{});
        Entity previous = world.spawn(Transform{}, Velocity{90, 40}, CameraFollow2D{.look_ahead = 0.2F}, PointLight{});
        for (int i = 0; i < 4000; ++i) {
            const auto n = static_cast<float>(i % 90);
            const Entity entity =
                world.spawn(Transform{.position = {n * 9, n, 0}}, Velocity{n, 0, 0, 98},
                            Sprite{.texture_id = i % 2 == 0 ? "__circle" : "", .z_order = i % 3, .y_sort = i % 7 != 0});
            if (i % 4 == 0) world.add(entity, Lifetime{n / 60});
            if (i % 5 == 1) world.set_parent(entity, previous);
            if (i % 6 == 2) world.add(entity, SpriteAnimator{{{"idle", {{"", ""}, n, true}}}, "idle"});
            if (i % 9 == 3) world.add(entity, Material2D{.blend_mode = BlendMode::Additive});
            previous = entity;
        }
        run_headless(app, {.frames = 20});

        const View2D& view = world.resource<FramePacket>().flat.views.back();
        std::vector<std::tuple<float, float, PaintId>> drawn{{view.centre.x, view.centre.y, 0}};
        for (const std::uint32_t place : view.list.order()) {
            const Quad& quad = view.list.quads()[place];
            drawn.emplace_back(quad.corner.x, quad.corner.y, quad.paint);
        }
        EXPECT_GT(drawn.size(), 2000U);
        return std::tuple(app.hash(), view.list.batches().size(), drawn);
    };
    const auto serial = play(1);
    for (const unsigned threads : {2U, 8U}) EXPECT_TRUE(play(threads) == serial) << threads;
}
