#include "scratch.hpp"
#include "stage.hpp"

using namespace orrery;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

struct Motion : Stage, testing::Test {};

TEST_F(Motion, AccelerationChangesTheVelocityBeforeThatMoves) {
    add(R"("transform": {}, "velocity": {"x": 1}, "acceleration": {"x": 4, "y": -2})");
    run(2, 0.5);
    EXPECT_THAT(velocity(), is_at(5, -2));
    EXPECT_THAT(at(), is_at(4, -1.5));
}

TEST_F(Motion, MaxSpeedKeepsTheDirectionAndLimitsTheVeryFirstStep) {
    add(R"("transform": {}, "velocity": {"x": 3e30, "y": -4e30}, "max_speed": {"value": 10})");
    run(1, 2);
    EXPECT_THAT(velocity(), is_at(6, -8));
    EXPECT_THAT(at(), is_at(12, -16));
}

TEST_F(Motion, MaxSpeedCountsGravityAndAccelerationIn) {
    add(R"("transform": {}, "velocity": {"gravity": 400}, "acceleration": {"x": 300}, "max_speed": {"value": 50})");
    run(1, 1);
    EXPECT_THAT(velocity(), is_at(30, -40));
    EXPECT_THAT(at(), is_at(30, -40));
}

TEST_F(Motion, MaxSpeedLeavesTheSlowAlone) {
    add(R"("transform": {}, "velocity": {"x": 3, "y": 4}, "max_speed": {"value": 6})");
    run(1, 1);
    EXPECT_EQ(velocity(), Vec2(3, 4));
}

TEST_F(Motion, AngularVelocityTurnsCounterClockwiseWithoutDrift) {
    add(R"("transform": {"rotation": 0.5}, "angular_velocity": {"omega": 0.75})");
    run(6000);
    EXPECT_THAT(the<Transform>().matrix()[0], is_at(std::cos(75.5), std::sin(75.5)));
}

TEST_F(Motion, AnOscillatorSwingsAboutWhereItStarts) {
    add(R"("transform": {"position": [10, 200]},
           "oscillator": {"amplitude": [120, 8], "frequency": [0.5, 1], "phase": [0, 1.5707963]})");
    run(30);
    EXPECT_THAT(at(), is_at(130, 192));
    run(1, 1);
    EXPECT_THAT(at(), is_at(-110, 192));
    run(1, 86'400.5);
    EXPECT_THAT(at(), is_at(10, 208));
    EXPECT_EQ(the<Oscillator>().center, Vec2(10, 200));
}

TEST_F(Motion, AnOscillatorGoesAlongWithAVelocity) {
    add(R"("transform": {}, "velocity": {"x": 8, "y": 4}, "oscillator": {"amplitude": [0, 10]})");
    run(75);
    EXPECT_THAT(at(), is_at(10, 15));
}

struct Following : Motion {
    void start(const std::string& fields, const std::string& parent = "{}") {
        const LoadResult loaded =
            load(R"({"entities": [{"name": "Base", "components": {"transform": )" + parent + R"(}},
            {"parent": "Base", "components": {"transform": {}, "follow_target": {)" +
                 fields + R"(}}},
            {"name": "Ship", "components": {"transform": {"position": [20, 0]}}},
            {"name": "Hero", "parent": "Ship", "components": {"transform": {"position": [10, 40]}, "tags": ["player"]}}]})");
        ASSERT_THAT(lines(loaded.diagnostics), testing::IsEmpty());
        entity = loaded.entities.at(1);
    }
};

TEST_F(Following, GoesAtItsSpeedAndStopsShortHoweverLongTheFrame) {
    start(R"("target": {"kind": "Named", "value": "Hero"}, "offset": [30, 40], "max_speed": 20, "stop_distance": 10)");
    run(1, 0.5);
    EXPECT_THAT(at(), is_at(6, 8));
    run(2, 1000);
    EXPECT_THAT(at(), is_at(54, 72));
}

TEST_F(Following, WorksInTheWorldWhateverTheParents) {
    start(R"("target": "Hero", "max_speed": 10)", R"({"rotation": 1.5707963, "scale": [2, 4]})");
    run(1, 1);
    EXPECT_THAT(the<WorldTransform>().position(), is_at(6, 8));
}

TEST_F(Following, StaysWithinAParentOfNoSize) {
    start(R"("target": "Hero")", R"({"scale": [0, 0]})");
    run(1);
    EXPECT_EQ(at(), Vec2(0));
}

TEST_F(Following, FindsThePlayerByTagAndWaitsWhileThereIsNone) {
    start(R"("target": {"kind": "Player"}, "max_speed": 5)");
    run(1, 1);
    EXPECT_THAT(at(), is_at(3, 4));
    world.despawn(world.find("Hero"));
    run(1, 1);
    EXPECT_THAT(at(), is_at(3, 4));
    world.spawn(Transform{.position = {3, 100, 0}}, Tags{{"player"}});
    run(1, 1);
    EXPECT_THAT(at(), is_at(3, 9));
}

TEST_F(Following, TwoThatFollowEachOtherAreTreatedAlike) {
    entity = world.spawn(Transform{.position = {-10, 0, 0}});
    const Entity other =
        world.spawn(Transform{.position = {10, 0, 0}}, FollowTarget{.target = entity, .max_speed = 15});
    world.add(entity, FollowTarget{.target = other, .max_speed = 15});
    run(1, 1);
    EXPECT_EQ(at().x, -world.get<const Transform>(other).position.x);
}

TEST_F(Following, RefusesATargetThatNamesNobody) {
    EXPECT_THAT(try_add(R"("follow_target": {"target": {"kind": "Named", "value": "Heor"}})"),
                ElementsAre(AllOf(HasSubstr("s:1:86: error"), HasSubstr("Heor"))));
    EXPECT_THAT(try_add(R"("follow_target": {"target": {"kind": "Uuid"}})"), ElementsAre(HasSubstr("Named or Player")));
    EXPECT_THAT(try_add(R"("follow_target": {"target": {"kind": "Named"}})"), ElementsAre(HasSubstr("needs a name")));
}

TEST_F(Following, AllGoOnAfterASaveAsTheyWouldHave) {
    start(R"("target": "Hero", "max_speed": 7)");
    world.add(world.find("Ship"), Oscillator{.amplitude = {30, 5}, .frequency = {0.3F, 2}});
    world.add(world.find("Hero"), Tween{.to = 50, .duration = 0.4F, .on_complete = OnComplete::PingPong});
    run(37);
    const Scratch files;
    ASSERT_TRUE(save_scene(app, files.path / "saved.scene"));
    Stage again;
    const LoadResult loaded = again.load(files.read("saved.scene"));
    ASSERT_THAT(lines(loaded.diagnostics), testing::IsEmpty());
    again.entity = *again.world.children(again.world.find("Base")).begin();
    run(50);
    again.run(50);
    EXPECT_EQ(again.at(), at());
}

} // namespace
