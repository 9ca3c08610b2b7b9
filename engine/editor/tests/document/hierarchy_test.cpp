#include "editing/tree_rows.hpp"
#include "opened.hpp"

namespace orrery::editor {
namespace {

using Hierarchy = Opened;

const std::string linked = R"({"entities": [
  {"name": "Rock", "components": {"transform": {"position": [10, 0]}}},
  {"name": "Boat", "components": {"transform": {"position": [100, 0], "rotation": 1.5707964, "scale": [2, 2]}}},
  {"name": "Flag", "parent": "Boat", "components": {"transform": {}, "follow_target": {"target": "Boat"}}},
  {"name": "Gull", "parent_index": 1, "components": {"follow_target": {"target": {"index": 2}}}},
  {"name": "Rope", "components": {"joint": {"target_entity": "Boat"}, "follow_target": {"target": "Flag"}}}
]})";

std::string listing(Context& context, TreeRows& tree, std::string_view search = {}) {
    context.update();
    tree.update(context, search);
    std::string text;
    for (const TreeRows::Row& row : tree.rows())
        text += std::string(row.depth, '>') + context.label_of(row.handle) + ' ';
    return text;
}

TEST_F(Hierarchy, ReferencesFollowARename) {
    open(linked);
    rename(*context, named("Boat"), "Ship");
    std::string expected = linked;
    for (int i = 0; i < 4; ++i) expected = replaced(expected, "Boat", "Ship");
    EXPECT_EQ(saved(), expected);
}

TEST_F(Hierarchy, ReferencesTurnToPlacesWhenANameIsNoLongerClear) {
    open(linked);
    rename(*context, named("Rock"), "Boat");
    EXPECT_THAT(saved(), HasSubstr(R"("parent": "Boat", "parent_index": 1,)"));
    EXPECT_THAT(saved(), HasSubstr(R"("target_entity": {"index": 1})"));
    EXPECT_EQ(load_errors(), "");
}

TEST_F(Hierarchy, PlacesFollowADeletion) {
    open(linked);
    select({"Rock"});
    delete_selection(*context);
    EXPECT_THAT(saved(), HasSubstr(R"("parent_index": 0, "components": {"follow_target": {"target": {"index": 1}}})"));
}

TEST_F(Hierarchy, DeletingTakesTheDescendantsAndLeavesNoReferenceDangling) {
    open(linked);
    select({"Boat"});
    delete_selection(*context);
    EXPECT_THAT(saved(), HasSubstr(R"({"name": "Rope", "components": {"follow_target": {"target": null}}})"));
    EXPECT_EQ(world().size(), 2U);
    EXPECT_TRUE(context->selection().empty());
    undo(*context);
    EXPECT_EQ(saved(), linked);
}

TEST_F(Hierarchy, ADuplicateRefersToItsOwnParts) {
    open(linked);
    select({"Boat", "Flag"});
    duplicate_selection(*context);
    EXPECT_EQ(context->selection().primary(), named("Boat 2"));
    EXPECT_THAT(saved(), HasSubstr(R"({"name": "Flag 2", "parent": "Boat 2", "components": {"transform": {}, )"
                                   R"("follow_target": {"target": "Boat 2"}}})"));
    TreeRows tree;
    EXPECT_EQ(listing(*context, tree), "Rock Boat >Flag >Gull Boat 2 >Flag 2 >Gull 2 Rope ");
}

TEST_F(Hierarchy, PastingFindsOutsideTargetsByNameOrDropsThem) {
    open(linked);
    select({"Rope"});
    const std::string text = copy_selection(*context);
    paste(*context, text, named("Rock"));
    EXPECT_THAT(saved(),
                HasSubstr(R"("name": "Rope 2", "parent": "Rock", "components": {"joint": {"target_entity": "Boat"})"));
    open(R"({"entities": []})", "other.scene");
    paste(*context, text);
    EXPECT_THAT(saved(), Not(HasSubstr("joint")));
    EXPECT_EQ(load_errors(), "");
    paste(*context, "some words");
    EXPECT_THAT(logged(), HasSubstr("the clipboard holds no entities"));
    EXPECT_EQ(world().size(), 1U);
}

TEST_F(Hierarchy, AMovedEntityStaysWhereItIsInTheWorld) {
    open(linked);
    select({"Rock"});
    reparent_selection(*context, named("Boat"), named("Gull"));
    const Mat4 placed = get<WorldTransform>("Rock").matrix;
    for (int column = 0; column < 4; ++column)
        EXPECT_LT(glm::length(placed[column] - Transform{.position = {10, 0, 0}}.matrix()[column]), 1e-3F);
    TreeRows tree;
    EXPECT_EQ(listing(*context, tree), "Boat >Flag >Rock >Gull Rope ");
    undo(*context);
    EXPECT_EQ(saved(), linked);
}

TEST_F(Hierarchy, AnEntityCannotGoUnderItself) {
    open(linked);
    select({"Boat"});
    reparent_selection(*context, named("Flag"));
    EXPECT_THAT(logged(), HasSubstr("cannot go under itself"));
    EXPECT_FALSE(document().modified());
}

TEST_F(Hierarchy, ASearchShowsMatchesWithTheirAncestors) {
    open(linked);
    TreeRows tree;
    tree.set_open(named("Boat"), false);
    EXPECT_EQ(listing(*context, tree), "Rock Boat Rope ");
    EXPECT_EQ(listing(*context, tree, "gUL"), "Boat >Gull ");
    EXPECT_EQ(listing(*context, tree, "ro follow"), "Rope ");
    EXPECT_EQ(listing(*context, tree), "Rock Boat Rope ");
    tree.reveal(*context, named("Gull"));
    EXPECT_EQ(listing(*context, tree), "Rock Boat >Flag >Gull Rope ");
}

TEST_F(Hierarchy, ASceneWithErrorsShowsWhatItCanAndEachErrorLeadsToItsEntity) {
    const std::string broken = R"({"entities": [
      {"name": "Good", "components": {"transform": {"position": [3, 0]}}}, 7,
      {"name": "Bad", "components": {"velocity": {"x": "fast"}}},
      {"name": "Egg", "parent": "Hen"}, {"name": "Hen", "parent": "Egg"},
      {"name": "Lost", "parent": "Nobody"}], "version": "two"})";
    open(broken);
    EXPECT_EQ(get<Transform>("Good").position.x, 3);
    std::vector<Handle> subjects;
    for (const Message& problem : context->problems()) subjects.push_back(problem.about);
    const Handle seven{document().contents().order[1]};
    EXPECT_THAT(subjects, testing::ElementsAre(seven, named("Bad"), named("Egg"), named("Lost"), Handle()));
    EXPECT_EQ(saved(), broken);

    ASSERT_TRUE(set("Bad", "velocity", {"x"}, 2));
    select({"Lost", "Egg"});
    reparent_selection(*context, {});
    context->selection().set(seven);
    delete_selection(*context);
    context->update();
    ASSERT_EQ(context->problems().size(), 1U);
    EXPECT_THAT(context->problems()[0].text, HasSubstr("version"));
}

TEST_F(Hierarchy, AChainOfAnyDepthCanBeListedCopiedAndDeleted) {
    std::string scene = R"({"entities": [{"name": "Top"})";
    for (int i = 0; i < 20'000; ++i) scene += std::format(R"(,{{"parent_index": {}}})", i);
    open(scene + "]}");
    select({"Top"});
    duplicate_selection(*context);
    EXPECT_EQ(world().size(), 40'002U);
    TreeRows tree;
    tree.update(*context, {});
    EXPECT_EQ(tree.rows().back().depth, 20'000U);
    delete_selection(*context);
    EXPECT_EQ(world().size(), 20'001U);

    select({"Top"});
    const std::string chain = copy_selection(*context);
    save_as_prefab(*context, named("Top"));
    EXPECT_THAT(logged(), HasSubstr("deep at most"));
    paste(open("{}", "flat.prefab"), chain);
    EXPECT_THAT(logged(), HasSubstr("deep at most"));
    EXPECT_EQ(saved(), "{}");
}

TEST_F(Hierarchy, APrefabIsEditedInItsOwnForm) {
    open(R"({"name": "Boat", "children": [{"name": "Flag"}, {"name": "Mast"}]})", "boat.prefab");
    select({"Flag"});
    reparent_selection(*context, named("Mast"));
    create_entity(*context, "Oar", {});
    select({"Boat"});
    delete_selection(*context);
    EXPECT_EQ(saved(), R"({"name": "Boat", "children": [{"name": "Mast", "children": [{"name": "Flag"}]}, )"
                       R"({"name": "Oar", "components": {}}]})");
}

TEST_F(Hierarchy, ABranchSavedAsAPrefabCanBePlaced) {
    open(linked);
    rename(*context, named("Boat"), "../a boat");
    save_as_prefab(*context, named("../a boat"));
    const Handle copy = create_from_asset(*context, "prefabs/___a_boat.prefab", {1, 2, 0});
    context->update();
    EXPECT_EQ(context->label_of({copy.node, 2}), "Gull");
    saved();
    EXPECT_EQ(load_errors(), "");
}

} // namespace
} // namespace orrery::editor
