#include "game.hpp"
#include "level.hpp"
#include "scratch.hpp"

#include <orrery/scene/save.hpp>

namespace test {
namespace {

struct Scenes2D : testing::Test, Game {
    Scenes2D() { app.import(physics_2d); }

    /// The problems of a scene in which "Crate" has these components.
    std::vector<std::string> load(const std::string& components) {
        const std::string text = R"({"entities": [{"name": "Hook", "components": {"collider": {}}},
{"name": "Crate", "components": {)" +
                                 components + "}}]}";
        return lines(load_game(app, files.write("main.scene", text)).diagnostics);
    }

    Scratch files;
};

TEST_F(Scenes2D, AFlawIsAnErrorThatNamesTheEntityAndTheField) {
    const auto polygon = [](const std::string& corners) {
        return R"("collider": {"shape": {"ConvexPolygon": {"vertices": )" + corners + "}}}";
    };
    const std::array<std::string, 3> cases[] = {
        {polygon("[[0, 0], [10, 0], [2, 2], [0, 10]]"), "collider.shape.ConvexPolygon",
         "concave: its vertices make a dent at [2, 2]"},
        {polygon("[[0, 0], [1, 1], [2, 2]]"), "collider.shape.ConvexPolygon", "degenerate"},
        {polygon("[[0, 0], [1, 1]]"), "collider.shape.ConvexPolygon", "this has 2"},
        {polygon("[[0, 0], [9, 9], [9, 0], [0, 9]]"), "collider.shape.ConvexPolygon", "concave"},
        {polygon("[[0, 10], [6, -8], [-9, 3], [9, 3], [-6, -8]]"), "collider.shape.ConvexPolygon", "cross over"},
        {R"("collider": {"shape": {"Triangle": {"b": [1, 0], "c": [5, 0]}}})", "collider.shape.Triangle", "degenerate"},
        {R"("collider": {"shape": {"Polyline": {"vertices": [[1, 1]]}}})", "collider.shape.Polyline",
         "two different points"},
        {R"("collider": {"shape": {"Segment": null}})", "collider.shape.Segment", "two different points"},
        {R"("collider": {"shape": {"Box": {"width": -1}}})", "collider.shape.Box.width", "-1"},
        {R"("collider": {"shape": {"Circle": {"radius": -1}}})", "collider.shape.Circle.radius", "-1"},
        {R"("collider": {"shape": {"Cirle": {}}})", "collider.shape", R"(did you mean "Circle"?)"},
        {R"("collider": {"shape": {"Box": {}, "Circle": {}}})", "collider.shape", "just one of the keys"},
        {R"("rigid_body": {"mass": -1})", "rigid_body.mass", "-1"},
        {R"("joint": {"target_entity": "Hok"})", "joint.target_entity", R"(did you mean "Hook"?)"},
        {R"("joint": {"target_entity": "Crate"})", "joint.target_entity", "this one's own"},
        {R"("joint": {"target_entity": ""})", "joint.target_entity", "found none"},
        {R"("joint": {})", "joint.target_entity", "found none"},
        {R"("joint": {"target_entity": "Hook", "joint_type": {"Revolute": {"limits": [1, 0]}}})",
         "joint.joint_type.Revolute", "limits"},
        {R"("joint": {"target_entity": "Hook", "joint_type": {"Prismatic": {"axis": [0, 0]}}})",
         "joint.joint_type.Prismatic", "axis"}};
    for (const auto& [components, field, cause] : cases)
        EXPECT_THAT(load(components),
                    ElementsAre(testing::AllOf(HasSubstr("main.scene:2:"),
                                               HasSubstr("error: entity \"Crate\", " + field), HasSubstr(cause))));
}

TEST_F(Scenes2D, APolygonMayRepeatItsFirstCornerAndHaveSomeInALine) {
    EXPECT_THAT(
        load(
            R"("collider": {"shape": {"convexpolygon": {"vertices": [[90, 0], [90, 9], [95, 9], [99, 9], [99, 0], [90, 0]]}}})"),
        IsEmpty());
    EXPECT_NEAR(world.resource<Physics2D>().cast_ray({{95, 100}, {0, -1}}).value().distance, 91, 1e-4);
}

TEST_F(Scenes2D, ACopyOfAPrefabChangesItsShapeOrOneNumberOfIt) {
    files.write("thing.prefab",
                R"({"components": {"collider": {"shape": {"Box": {"width": 5, "height": 6}}}, "joint": {}}})");
    const std::string copy =
        R"("prefab_instance": {"prefab_id": "thing.prefab", "overrides": {"joint.target_entity": "Hook")";
    ASSERT_THAT(load(copy + R"(, "collider.shape.Box.width": 7}})"), IsEmpty());
    const Box size = std::get<Box>(world.get<Collider2D>(world.find("Crate")).shape);
    EXPECT_EQ(Vec2(size.width, size.height), Vec2(7, 6));
    world.despawn(world.find("Crate"));
    ASSERT_THAT(load(copy + R"(}}, "collider": {"shape": {"Circle": {"radius": 3}}})"), IsEmpty());
    EXPECT_EQ(std::get<Circle>(world.get<Collider2D>(world.find("Crate")).shape).radius, 3);
}

TEST_F(Scenes2D, SavingKeepsShapesAndJointsAndLeavesOutAJointToTheDead) {
    ASSERT_THAT(load(R"("rigid_body": {}, "collider": {"shape": {"Capsule": {"radius": 3, "glow": 1}}},
        "joint": {"target_entity": "Hook", "joint_type": {"Rope": {"max_distance": 9}}})"),
                ElementsAre(HasSubstr("glow")));
    world.progress();
    const auto reloaded_has_joint = [&] {
        EXPECT_FALSE(has_errors(save_scene(app, files.path / "saved.scene").diagnostics));
        Game other;
        other.app.import(physics_2d);
        EXPECT_THAT(lines(load_game(other.app, files.path / "saved.scene").diagnostics),
                    ElementsAre(HasSubstr("glow")));
        const Entity crate = other.world.find("Crate");
        EXPECT_EQ(std::get<Capsule>(other.world.get<Collider2D>(crate).shape).radius, 3);
        const Joint2D* const joint = other.world.try_get<Joint2D>(crate);
        return joint && std::get<joint_2d::Rope>(joint->joint_type).max_distance == 9;
    };
    EXPECT_TRUE(reloaded_has_joint());
    world.despawn(world.find("Hook"));
    EXPECT_FALSE(reloaded_has_joint());
}

} // namespace
} // namespace test
