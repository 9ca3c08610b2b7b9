#include "log_lines.hpp"
#include "stage.hpp"

#include <orrery/components/sprite.hpp>
#include <orrery/components/text.hpp>

using namespace orrery;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

struct Tweens : Stage, testing::Test {
    void TearDown() override { EXPECT_THAT(log.lines, testing::IsEmpty()); }

    /// Makes an entity whose tween goes to `value`, and runs that to its end.
    void set(const std::string& components, const std::string& target, const std::string& value) {
        add(components + R"(, "tween": {"target": ")" + target + R"(", "to": )" + value + "}");
        run(1, 1);
    }

    LogLines log;
};

TEST(Eases, HaveTheirCustomaryValues) {
    // In and InOut at a quarter of the time, in the order of Ease.
    const double known[][2] = {{0.0625, 0.125},      {0.015625, 0.0625},     {0.003906, 0.03125},
                               {0.000977, 0.015625}, {0.076120, 0.146447},   {0.005524, 0.015625},
                               {0.031754, 0.066987}, {-0.064137, -0.099682}, {-0.005524, 0.011969},
                               {0.027344, 0.117188}};
    EXPECT_EQ(eased(Ease::Linear, 0.25), 0.25);
    int place = 1;
    for (const auto& [in, in_out] : known) {
        EXPECT_NEAR(eased(static_cast<Ease>(place), 0.25), in, 1e-6) << place;
        EXPECT_NEAR(eased(static_cast<Ease>(place + 1), 0.75), 1 - in, 1e-6) << place;
        EXPECT_NEAR(eased(static_cast<Ease>(place + 2), 0.25), in_out, 1e-6) << place;
        EXPECT_NEAR(eased(static_cast<Ease>(place + 2), 0.75), 1 - in_out, 1e-6) << place;
        place += 3;
    }
    EXPECT_EQ(place, std::ssize(reflect::type_of<Ease>().enumerators));
    while (place-- > 0) {
        EXPECT_EQ(eased(static_cast<Ease>(place), 0), 0);
        EXPECT_EQ(eased(static_cast<Ease>(place), 1), 1);
    }
}

TEST_F(Tweens, StopAtTheEndOnceAndThenLeaveTheTargetAlone) {
    int ends = 0;
    const Subscription heard = world.subscribe<TweenEnded>([&](const TweenEnded&) { ++ends; });
    add(R"("transform": {}, "tween": {"from": 10, "to": 50, "duration": 0.1, "ease": "easeinquad"})");
    run(3);
    EXPECT_THAT(at(), is_at(20, 0));
    run(3);
    EXPECT_EQ(at().x, 50);
    EXPECT_TRUE(the<Tween>().finished);
    world.get<Transform>(entity).position.x = 7;
    run(3);
    EXPECT_EQ(at().x, 7);
    EXPECT_EQ(ends, 1);

    world.get<Tween>(entity).elapsed = 0;
    run(3);
    EXPECT_THAT(at(), is_at(20, 0));
}

TEST_F(Tweens, LoopAndPingPongKeepTheRemainderOfALongFrame) {
    add(R"("transform": {}, "tween": {"to": 100, "duration": 2, "on_complete": "Loop"})");
    run(1, 2002.5);
    EXPECT_THAT(at(), is_at(25, 0));
    add(R"("transform": {}, "tween": {"to": 100, "duration": 2, "on_complete": "PingPong"})");
    run(1, 2002.5);
    EXPECT_THAT(at(), is_at(75, 0));
    run(120);
    EXPECT_THAT(at(), is_at(25, 0));
}

TEST_F(Tweens, OfNoLengthGoStraightToTheEnd) {
    for (const OnComplete mode : {OnComplete::Stop, OnComplete::Loop, OnComplete::PingPong}) {
        entity = world.spawn(Transform{}, Tween{.to = 9, .duration = 0, .on_complete = mode});
        run(2);
        EXPECT_EQ(at().x, 9);
    }
}

TEST_F(Tweens, WaitOutANegativeElapsedAndCanDespawn) {
    add(R"("transform": {}, "tween": {"from": 4, "to": 8, "elapsed": -2, "on_complete": "Despawn"})");
    run(1, 1.5);
    EXPECT_EQ(at().x, 4);
    run(1, 1);
    EXPECT_EQ(at().x, 6);
    run(1, 0.5);
    EXPECT_FALSE(world.alive(entity));
}

TEST_F(Tweens, KnowTheShorthands) {
    set(R"("transform": {})", "PositionY", "3");
    EXPECT_THAT(at(), is_at(0, 3));
    set(R"("transform": {})", "rotation", "1.5707963");
    EXPECT_THAT(the<Transform>().matrix()[0], is_at(0, 1));
    set(R"("transform": {})", "ScaleX", "3");
    EXPECT_EQ(the<Transform>().scale, Vec3(3, 1, 1));
    set(R"("transform": {})", "Scale", "3");
    EXPECT_EQ(the<Transform>().scale, Vec3(3));
    set(R"("sprite": {}, "text": {})", "Opacity", "0.25");
    EXPECT_EQ(the<Sprite>().color.a, 0.25);
    EXPECT_EQ(the<Text>().color.a, 0.25);
}

TEST_F(Tweens, ReachAnyNumberByItsPath) {
    set(R"("sprite": {})", "sprite.color.g", "0.5");
    EXPECT_EQ(the<Sprite>().color.g, 0.5);
    set(R"("sprite": {})", "sprite.color[2]", "0.75");
    EXPECT_EQ(the<Sprite>().color.b, 0.75);
    set(R"("sprite": {"size": [1, 2]})", "sprite.size[1]", "8");
    EXPECT_EQ(the<Sprite>().size, Vec2(1, 8));
    set(R"("patrol": {"route": [{}, {}]})", "patrol.route.1.at.y", "6");
    EXPECT_EQ(the<Patrol>().route[1].at, Vec2(0, 6));
    set(R"("patrol": {})", "patrol.pauses.0", "6");
    EXPECT_EQ(the<Patrol>().pauses[0], 6);
    set(R"("transform": {})", "transform.rotation_degrees.z", "90");
    EXPECT_THAT(the<Transform>().matrix()[0], is_at(0, 1));
    set(R"("material": {})", "material.uniforms.glow", "2");
    EXPECT_EQ(the<Material2D>().uniforms.at("glow"), Uniform(2.F));
    set(R"("material": {"uniforms": {"rim": "#fff"}})", "material.uniforms.rim.a", "0.5");
    EXPECT_EQ(the<Material2D>().uniforms.at("rim"), Uniform(Color{1, 1, 1, 0.5}));
}

TEST_F(Tweens, ReachAComponentThatWasDefinedAtRunTime) {
    reflect::TypeBuilder fuel("Fuel");
    fuel.field("litres", reflect::type_of<float>(), 40);
    const ComponentId id = app.define_component(fuel.build());
    set(R"("Fuel": {})", "Fuel.litres", "12");
    EXPECT_EQ(*static_cast<const float*>(world.read_by_id(entity, id)), 12);
}

TEST_F(Tweens, SetTheNearestValueThatTheFieldTakes) {
    set(R"("sprite": {})", "sprite.z_order", "-2.6");
    EXPECT_EQ(the<Sprite>().z_order, -3);
    set(R"("patrol": {"laps": 0})", "patrol.laps", "1e9");
    EXPECT_EQ(the<Patrol>().laps, 32'767);
    set(R"("max_speed": {})", "max_speed.value", "-5");
    EXPECT_EQ(the<MaxSpeed>().value, 0);
}

TEST_F(Tweens, RefuseAtLoadATargetThatIsNoNumber) {
    const auto problems = [&](const std::string& target) {
        return try_add(R"("tween": {"target": ")" + target + "\"}");
    };
    EXPECT_THAT(problems("Opacty"), ElementsAre(AllOf(HasSubstr("s:1:51: error"), HasSubstr("mean \"Opacity\""))));
    EXPECT_THAT(problems("sprite.colour.a"), ElementsAre(AllOf(HasSubstr("error"), HasSubstr("mean \"color\""))));
    EXPECT_THAT(problems("sprite.texture_id"), ElementsAre(HasSubstr("not a number")));
    EXPECT_THAT(problems("sprite.anchor.z"), ElementsAre(HasSubstr("no item \"z\"")));
    EXPECT_THAT(problems("timer.carry"), ElementsAre(HasSubstr("no field")));
    EXPECT_THAT(problems("world_transform.matrix.0"), ElementsAre(HasSubstr("by itself")));
    EXPECT_THAT(problems("sprit.z_order"), ElementsAre(AllOf(HasSubstr("warning"), HasSubstr("mean \"sprite\""))));
}

TEST_F(Tweens, WarnOnceOfATargetThatTheyCannotSet) {
    set(R"("health": {})", "health.current", "5");
    EXPECT_EQ(the<Health>().current, 100);
    set(R"("patrol": {})", "patrol.route.3.at.x", "5");
    add(R"("tween": {"target": "Opacity"})");
    run(3);
    EXPECT_THAT(std::exchange(log.lines, {}),
                ElementsAre(HasSubstr("only the system \"Health\""), HasSubstr("no such value"), HasSubstr("lacks")));
}

} // namespace
