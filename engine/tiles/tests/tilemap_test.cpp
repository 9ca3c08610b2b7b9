#include "map_stage.hpp"

#include <orrery/reflect.hpp>

namespace orrery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Maps : public MapStage {
protected:
    Maps() {
        folder.write("a.tmx", tmx(csv_layer("1,2,3,4", R"(name="Ground")") + csv_layer("0,0,0,5", R"(name="Ground")") +
                                  R"(<objectgroup><object name="Door" type="exit" x="8" y="4"><properties>
            <property name="to" value="cellar"/></properties></object><object name="Key" gid="2"/></objectgroup>)"));
        folder.write("b.tmx", tmx(R"(<objectgroup name="Things"><object name="Well"/></objectgroup>)"));
    }

    std::vector<std::string> children(Entity of) const {
        std::vector<std::string> names;
        for (const Entity child : world.children(of)) names.emplace_back(world.name(child));
        return names;
    }
    /// Saves, and checks that the file loads to the same state.
    std::string round_trip() {
        const SaveResult saved = save_scene(app, folder.path / "saved.scene");
        EXPECT_THAT(saved.diagnostics, IsEmpty()) << saved.diagnostics.at(0).text();
        App again;
        EXPECT_TRUE(load_scene(again.import(modules), folder.path / "saved.scene"));
        EXPECT_EQ(again.world().size(), world.size());
        EXPECT_EQ(reflect::hash(again.world().get<Tilemap>(again.world().find("Map"))), reflect::hash(map()));
        EXPECT_EQ(save_scene(again).text, saved.text);
        return saved.text;
    }
};

TEST_F(Maps, ObjectsArePlacedChildrenAsSoonAsTheSceneIsLoaded) {
    load(R"("source": "a.tmx")");
    EXPECT_THAT(children(entity), ElementsAre("Door", "Key"));
    const auto& door = world.get<MapObject>(world.find("Door"));
    EXPECT_EQ(door.class_name, "exit");
    EXPECT_EQ(door.properties.at("to"), "cellar");
    EXPECT_THAT(dump(app), HasSubstr(R"("properties": {"to": "cellar"})"));
    world.get<Transform>(entity).position.x = 100;
    world.progress();
    EXPECT_EQ(world.get<WorldTransform>(world.find("Door")).position(), Vec3(108, -4, 0));
    EXPECT_THAT(logged, IsEmpty());
}

TEST_F(Maps, OneThatIsSpawnedLaterOrByAPrefabGetsItsObjectsInThatFrame) {
    folder.write("room.prefab", R"({"components": {"tilemap": {"source": "a.tmx"}}})");
    load(R"("source": "b.tmx")");
    Entity room;
    app.system("Build", [&](World& game) { room = spawn_prefab(game, "room.prefab").entity; });
    const Entity copy = world.spawn(map());
    world.progress();
    EXPECT_THAT(children(room), ElementsAre("Door", "Key"));
    EXPECT_THAT(children(copy), ElementsAre("Well"));
}

TEST_F(Maps, ObjectsAreReplacedWithTheSourceAndGoWithTheComponent) {
    load(R"("source": "a.tmx")");
    world.spawn(Name{"Mine"}, Parent{entity});
    map().source = "b.tmx";
    world.progress();
    EXPECT_THAT(children(entity), ElementsAre("Mine", "Well"));
    EXPECT_TRUE(map().layer("Things") && !map().layer("Ground"));
    for (const char* nothing : {"", "absent.tmx"}) {
        map().source = nothing;
        world.progress();
        EXPECT_THAT(children(entity), ElementsAre("Mine"));
        EXPECT_THAT(map().layers, IsEmpty());
        map().source = "a.tmx";
        open_map(world, entity);
        EXPECT_THAT(children(entity), ElementsAre("Mine", "Door", "Key"));
    }
    world.remove<Tilemap>(entity);
    world.progress();
    EXPECT_THAT(children(entity), ElementsAre("Mine"));
    EXPECT_THAT(logged, ElementsAre(HasSubstr("absent.tmx")));
}

TEST_F(Maps, AnEditIsInTheHashAndLeavesOtherEntitiesOfTheFileAlone) {
    load(R"("source": "a.tmx")");
    const Entity other = world.spawn(Tilemap{.source = "a.tmx"});
    world.progress();
    const std::uint64_t before = app.hash();
    map().layer("Ground")->cells.set({1, 0}, 7);
    EXPECT_NE(app.hash(), before);
    EXPECT_EQ(world.get<Tilemap>(other).layer("Ground")->cells.get({1, 0}), 2U);
    EXPECT_THAT(dump(app), HasSubstr(R"("cells": [{"x": 1, "y": 0, "tile": 7}])"));
    map().layer("Ground")->cells.set({1, 0}, 2);
    EXPECT_EQ(app.hash(), before);
}

TEST_F(Maps, ASavedSceneHoldsOnlyWhatDiffersFromTheFileAndBringsNoObjectBack) {
    load(R"("source": "a.tmx", "changes": [{"layer": "Ground", "z_order": 4}])");
    EXPECT_EQ(map().layers[0].z_order, 4);
    map().layers[1].cells.set({1, 1}, 0);
    map().layers[1].cells.set({-70, 9}, 3 | tile_flip_y);
    map().layers[1].visible = false;
    world.despawn(world.find("Key"));
    EXPECT_THAT(round_trip(), Not(HasSubstr("sheet.png")));
}

TEST_F(Maps, OneThatCodeHasRebuiltIsSavedWhole) {
    load(R"("source": "a.tmx")");
    map().layers.insert(map().layers.begin(), {.name = "Fog"})->cells.set({5, 5}, 1);
    map().tilesets[0].offset = {3, 0};
    EXPECT_THAT(round_trip(), HasSubstr("Fog"));
}

TEST_F(Maps, AChangeThatCannotBeMadeIsKeptWithAWarning) {
    load(R"("source": "a.tmx", "changes": [{"layer": "Grond", "visible": false}])");
    world.progress();
    EXPECT_THAT(logged, ElementsAre(HasSubstr(R"("a.tmx" has no layer "Grond" (did you mean "Ground"?))")));
    EXPECT_THAT(round_trip(), HasSubstr("Grond"));
}

TEST_F(Maps, AnInlineOneSurvivesASaveWithItsEditsAndItsUnknownKeys) {
    load(
        R"("tilesets": [{"tile_count": 4}], "layers": [{"width": 2, "height": 2, "tiles": [1, null, 0, 4], "mood": 3}])");
    EXPECT_THAT(map().layers.at(0).cells.changes_since({}), ElementsAre(PlacedTile{0, 0, 1}, PlacedTile{1, 1, 4}));
    for (const Cell cell : {Cell(1, 0), Cell(2, 0), Cell(-1, 1), Cell(0, -1), Cell(0, 2)})
        map().layers[0].cells.set(cell, 2);
    EXPECT_THAT(round_trip(), HasSubstr(R"("mood": 3)"));
    EXPECT_THAT(dump(app), HasSubstr(R"("tiles": [1, 2, 0, 4])"));
}

TEST_F(Maps, AnInlineLayerWithNoHeightHasTheRowsThatItLists) {
    load(R"("tilesets": [{}], "layers": [{"width": 2, "tiles": [1, 0, 0, 0, 0, 4]}])");
    EXPECT_EQ(map().layers.at(0).height, 3);
    EXPECT_EQ(map().layers.at(0).cells.get({1, 2}), 4);
    EXPECT_THAT(logged, IsEmpty());
}

TEST_F(Maps, AnInlineTilesetThatStartsAtZeroGetsAWarning) {
    load(R"("tilesets": [{"first_gid": 0}])");
    EXPECT_THAT(logged, ElementsAre(HasSubstr("0 is an empty cell")));
}

TEST_F(Maps, AnInlineOnesErrorsNameTheEntityAndTheField) {
    const std::pair<const char*, const char*> cases[] = {
        {R"("layers": [{"width": 2, "height": 2, "tiles": [0]}])",
         "layers[0].tiles: expected 4 cells for 2 x 2, found 1"},
        {R"("tilesets": [{"image_width": 32, "image_height": 16}], "layers": [{"width": 2, "height": 1, "tiles": [2, 3]}])",
         "layers[0].tiles[1]: no tileset has the tile 3"},
        {R"("layers": [{"width": 1, "height": 1, "tiles": ["a"]}])", "layers[0].tiles[0]: expected a whole number"},
        {R"("layers": [{"width": 100000, "height": 100000}])",
         "layers[0].width: the map is larger than the limit of 64 million"},
        {R"("layers": [{"width": 6000, "height": 6000}, {"width": 6000, "height": 6000}])",
         "layers[1]: the map is larger"},
        {R"("tile_size": [32, 0])", "tile_size: expected a width and a height above 0"},
        {R"("tilesets": [{}, {}])", "tilesets[1].first_gid: another tileset starts at 1 too"},
        {R"("tilesets": [{"tile_count": 1, "animations": [{"frames": [{"tile": 1}]}]}])",
         "tilesets[0].animations[0]: the tileset has no tile 1"},
        {R"("tilesets": [{"tiles": [{"id": 3}, {"id": 1}, {"id": 3}]}])",
         "tilesets[0].tiles: the tile 3 is listed twice"}};
    for (const auto& [fields, wanted] : cases) {
        logged.clear();
        load(fields);
        EXPECT_FALSE(entity);
        EXPECT_THAT(logged, ElementsAre(HasSubstr(std::string(R"(entity "Map", tilemap.)") + wanted)));
    }
}

TEST_F(Maps, APrefabsOverrideKeepsAnInlineOnesCells) {
    folder.write(
        "room.prefab",
        R"({"components": {"tilemap": {"tilesets": [{}], "layers": [{"width": 1, "height": 1, "tiles": [6]}]}}})");
    load("");
    entity = spawn_prefab(world, "room.prefab", reflect::Value::Members{{"tilemap.z_order", 5}}).entity;
    EXPECT_EQ(map().z_order, 5);
    EXPECT_EQ(map().layers.at(0).cells.get({0, 0}), 6U);
}

} // namespace
} // namespace orrery
