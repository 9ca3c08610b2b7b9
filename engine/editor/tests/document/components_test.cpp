#include "editing/project_edits.hpp"
#include "opened.hpp"
#include "play/play_session.hpp"

#include <orrery/app/package.hpp>
#include <orrery/components.hpp>

// Outside of the engine's namespace, as a package's types are.
struct Lift {
    float up = 2;
};

namespace orrery::editor {
namespace {

using Components = Opened;

const std::string one_boat =
    R"({"entities": [{"name": "Boat", "components": {"transform": {}, "velocity": {"x": 12}}}]})";

TEST_F(Components, AFieldEditKeepsThePreviewsEntities) {
    open(one_boat);
    const Entity before = context->entity_of(named("Boat"));
    ASSERT_TRUE(set("Boat", "transform", {"position", 1}, 4));
    EXPECT_EQ(get<Transform>("Boat").position, Vec3(0, 4, 0));
    EXPECT_EQ(context->entity_of(named("Boat")), before);
}

TEST_F(Components, ADragIsOneStepAndCanBeCalledOff) {
    open(one_boat);
    for (const bool called_off : {true, false}) {
        document().begin("Move");
        for (const float x : {1.F, 2.F, 3.F}) set_transform(*context, named("Boat"), {.position = {x, 0, 0}});
        called_off ? document().cancel() : document().end();
        EXPECT_EQ(get<Transform>("Boat").position.x, called_off ? 0 : 3);
    }
    EXPECT_EQ(document().undo_label(), "Move");
    undo(*context);
    EXPECT_EQ(document().undo_label(), "");
    EXPECT_FALSE(document().modified());
}

TEST_F(Components, WhatWouldNotLoadIsRefusedWithItsCause) {
    open(one_boat);
    ASSERT_TRUE(add_component(*context, named("Boat"), "camera_3d"));
    const std::string before = saved();
    EXPECT_THAT(set("Boat", "camera_3d", {"min_distance"}, 1e6).error_or(""), HasSubstr("above max_distance"));
    EXPECT_THAT(set_component_text(*context, named("Boat"), "velocity", R"({"x": "a"})").error_or(""),
                HasSubstr("number"));
    EXPECT_EQ(saved(), before);
}

TEST_F(Components, EveryComponentCanBeAddedAndEachOfItsFieldsWrittenBack) {
    open(one_boat);
    std::vector<std::string> keys;
    for (const ComponentEntry& entry : context->app().catalog().components())
        if (entry.visibility == Visibility::Public && !entry.type->derived) keys.push_back(entry.key);
    for (const std::string& key : keys) {
        const Handle handle = create_entity(*context, key, {});
        ASSERT_TRUE(add_component(*context, handle, key)) << key;
        context->update();
        const Value shown = components_of(*context, handle).at(0).value;
        if (!shown.is_object()) continue;
        for (const auto& [field, value] : shown.members()) {
            EXPECT_EQ(edit_component(*context, handle, key, {{field}, value}).error_or(""), "") << key << '.' << field;
            EXPECT_EQ(to_json(components_of(*context, handle).at(0).value), to_json(shown)) << key << '.' << field;
        }
    }
}

TEST_F(Components, ARotationKeepsTheFormThatTheFileGaveIt) {
    const auto turned = [&](const std::string& written, Vec3 degrees) {
        open(R"({"entities": [{"name": "A", "components": {"transform": )" + written + "}}]}");
        set_transform(*context, named("A"), {.rotation = rotation_from_degrees(degrees)});
        EXPECT_LT(glm::length(rotation_to_degrees(get<Transform>("A").rotation) - degrees), 1e-3F);
        return saved();
    };
    EXPECT_THAT(turned(R"({"rotation": 0.5})", {0, 0, 90}), HasSubstr(R"({"rotation": 1.570796)"));
    EXPECT_THAT(turned(R"({"rotation": 0.5})", {30, 0, 0}), HasSubstr(R"({"rotation_degrees": [30.0, 0.0, 0.0]})"));
    EXPECT_THAT(turned(R"({"rotation": [0, 0, 0, 1]})", {30, 0, 0}), HasSubstr(R"({"rotation": [0.2588)"));
    EXPECT_THAT(turned(R"({"rotation": 0, "rotation_degrees": [0, 0, 0]})", {0, 0, 45}),
                HasSubstr(R"({"rotation_degrees": [0, 0, 45.0]})"));
}

TEST_F(Components, EditsOfAPrefabsCopyBecomeItsOwnFieldsAndOverrides) {
    folder.write("boat.prefab", R"({"components": {"transform": {}, "velocity": {"x": 1, "y": 2}},
                                    "children": [{"name": "Flag", "components": {"transform": {"position": [0, 30]}}}]})");
    const std::string scene = R"({"entities": [{"name": "Ferry", "components": {"prefab_instance": )"
                              R"({"prefab_id": "boat", "overrides": {"velocity.x": 5}}}}]})";
    open(scene);
    ASSERT_TRUE(set("Ferry", "velocity", {"x"}, 9));
    ASSERT_TRUE(set("Flag", "transform", {"position", 0}, 4));
    EXPECT_EQ(get<Transform>("Flag").position, Vec3(4, 30, 0));
    EXPECT_THAT(saved(), HasSubstr(R"({"Flag.transform.position": [4, 30.0, 0.0]}}, "velocity": {"x": 9}})"));
    EXPECT_THAT(remove_component(*context, named("Ferry"), "transform").error_or(""), HasSubstr("prefab"));

    ASSERT_TRUE(edit_component(*context, named("Flag"), "transform", {{"position"}, {}, ValueEdit::Action::Reset}));
    EXPECT_EQ(get<Transform>("Flag").position, Vec3(0, 30, 0));
    document().begin("Move");
    set_transform(*context, named("Ferry"), {.position = {7, 0, 0}});
    EXPECT_EQ(get<WorldTransform>("Flag").position(), Vec3(7, 30, 0));
}

TEST_F(Components, WhileAGameRunsEditsGoToItAndStoppingRestoresTheScene) {
    open(one_boat);
    ASSERT_TRUE(set("Boat", "transform", {"position", 1}, 4));
    const std::string edited = document().draft().scene_bytes();
    ASSERT_TRUE(context->start_playing(true));
    const auto settle = [&] {
        do context->play().update(0);
        while (context->play().has_work());
    };
    settle();
    ASSERT_TRUE(set("Boat", "transform", {"position", 0}, 99));
    create_entity(*context, "Wake", Value::Members{{"transform", Value::object()}}, named("Boat"));
    settle();
    EXPECT_EQ(get<Transform>("Boat").position, Vec3(99, 4, 0));
    select({"Boat", "Wake"});
    context->play().stop();
    settle();
    EXPECT_EQ(get<Transform>("Boat").position, Vec3(0, 4, 0));
    EXPECT_THAT(context->selection().all(), testing::ElementsAre(named("Boat")));
    EXPECT_EQ(document().draft().scene_bytes(), edited);
}

void with_air(App& app) {
    app.import(builtins).import(Package{"air", {1}, {}, [](App& own) { own.component<Lift>("lift"); }});
}

TEST_F(Components, APackagesComponentIsEditedLikeTheRestAndRaisesTheScenesVersion) {
    file = "main.scene";
    context.emplace(with_air, folder.write(file, one_boat));
    ASSERT_TRUE(add_component(*context, named("Boat"), "lift"));
    ASSERT_TRUE(set("Boat", "lift", {"up"}, 5));
    EXPECT_EQ(get<Lift>("Boat").up, 5);
    EXPECT_TRUE(context->problems().empty());
    EXPECT_THAT(saved(), testing::StartsWith(R"({"version": 2, "entities")"));
}

TEST_F(Components, ALoggedLineLeadsToTheEntityThatItNames) {
    open(one_boat);
    const Handle boat = named("Boat");
    for (int i = 0; i < 3; ++i) log::error("the script of {} has stopped", world().describe(context->entity_of(boat)));
    context->update();
    ASSERT_EQ(context->console().messages().size(), 1U);
    EXPECT_EQ(context->console().messages()[0].about, boat);
    EXPECT_EQ(context->console().messages()[0].count, 3U);
}

TEST_F(Components, ADefinitionCanBeUsedAtOnceAndUndone) {
    open(one_boat);
    ASSERT_TRUE(create_project(*context));
    ASSERT_TRUE(add_definition(*context));
    ASSERT_TRUE(rename_definition(*context, 0, "Fuel"));
    ASSERT_TRUE(add_field(*context, 0));
    ASSERT_TRUE(rename_field(*context, 0, 0, "litres"));
    ASSERT_TRUE(add_component(*context, named("Boat"), "Fuel"));
    ASSERT_TRUE(set("Boat", "Fuel", {"litres"}, 12));
    EXPECT_THAT(saved(), HasSubstr(R"("Fuel": {"litres": 12})"));
    EXPECT_THAT(folder.read("project.json"), Not(HasSubstr("formerly")));
    EXPECT_EQ(load_errors(), "");
    while (!document().undo_label().empty()) undo(*context);
    context->update();
    EXPECT_FALSE(context->app().catalog().find("Fuel"));
    EXPECT_EQ(saved(), one_boat);
}

TEST_F(Components, ChangingADefinitionCarriesTheSceneAlongAndOtherScenesGoOnLoading) {
    const std::string project = R"({"editor": 1, "component_definitions": [ // ours
      {"name": "Fuel", "fields": [{"name": "litres", "field_type": "Float", "default_value": 4.5}]}]})";
    const std::string scene = R"({"entities": [{"name": "Car", "components": {"Fuel": {"litres": 1.5}}}]})";
    folder.write("project.json", project);
    folder.write("other.scene", scene);
    open(scene);
    EXPECT_THAT(rename_definition(*context, 0, "sprite").error_or(""), HasSubstr("already"));
    ASSERT_TRUE(rename_definition(*context, 0, "Tank"));
    ASSERT_TRUE(rename_field(*context, 0, 0, "level"));
    EXPECT_EQ(saved(), replaced(replaced(scene, "Fuel", "Tank"), "litres", "level"));
    EXPECT_THAT(folder.read("project.json"), HasSubstr("// ours"));
    App app;
    for (const Diagnostic& problem : check_game(app.import(builtins), folder.path))
        EXPECT_THAT(problem.message, HasSubstr("\"editor\""));

    ASSERT_TRUE(retype_field(*context, 0, 0, FieldType::Bool));
    EXPECT_THAT(saved(), HasSubstr(R"("Tank": {})"));
    EXPECT_EQ(load_errors(), "");
    for (int i = 0; i < 3; ++i) undo(*context);
    EXPECT_EQ(saved(), scene);
    EXPECT_EQ(folder.read("project.json"), project);
}

TEST_F(Components, AnInputActionTakesOnlyKeysThatExist) {
    folder.write("project.json", "{\n  \"name\": \"Harbour\"\n}\n");
    open(one_boat);
    ASSERT_TRUE(add_action(*context));
    const Value::List keys{"settings", "input_actions", 0, "keys"};
    EXPECT_TRUE(edit_project(*context, {keys, "Space", ValueEdit::Action::Append}));
    EXPECT_THAT(edit_project(*context, {keys, "Spaec", ValueEdit::Action::Append}).error_or(""), HasSubstr("no key"));
    EXPECT_TRUE(edit_project(*context, {{"settings", "width"}, 640}));
    EXPECT_EQ(world().resource<Project>().settings.width, 640);
    saved();
    EXPECT_EQ(folder.read("project.json"), R"({
  "name": "Harbour",
  "settings": {
    "input_actions": [
      {
        "name": "action",
        "keys": ["Space"]
      }
    ],
    "width": 640
  }
}
)");
}

} // namespace
} // namespace orrery::editor
