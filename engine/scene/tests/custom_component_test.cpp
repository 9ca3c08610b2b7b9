#include "game.hpp"
#include "scratch.hpp"

#include <orrery/behaviours.hpp>
#include <orrery/ecs/dynamic_tracked_set.hpp>

using namespace orrery;
using reflect::Value;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

constexpr std::string_view every_type = R"([{"name": "Kit", "fields": [
    {"name": "f", "field_type": "Float", "default_value": 1.5},
    {"name": "i", "field_type": "Int", "default_value": 5000000000},
    {"name": "b", "field_type": "Bool", "default_value": true},
    {"name": "s", "field_type": "String", "default_value": "a text that is too long to be kept in place"},
    {"name": "v2", "field_type": "Vec2", "default_value": [1, 2]},
    {"name": "v3", "field_type": "vec3", "default_value": [1, 2, 3]},
    {"name": "c", "field_type": "Color", "default_value": "#ff0000"},
    {"name": "e", "field_type": "Entity", "default_value": null}]}])";

constexpr std::string_view fuel = R"([{"name": "Fuel", "fields": [
    {"name": "litres", "field_type": "Float", "default_value": 40}, {"name": "grade", "field_type": "String"}]}])";

struct Custom : testing::Test, Game {
    void write(std::string_view definitions, std::string_view entities = "[]") const {
        files.write("project.json", "{\"component_definitions\":\n" + std::string(definitions) + "}");
        files.write("main.scene", "{\"entities\": " + std::string(entities) + "}");
    }
    std::vector<std::string> open(std::string_view definitions, std::string_view entities = "[]") {
        write(definitions, entities);
        return lines(load_game(app, files.path).diagnostics);
    }
    Value shown(std::size_t entity, std::string_view key) const {
        return parse(dump(app))["entities"].items().at(entity)["components"][key];
    }
    float& litres(Entity entity) {
        const ComponentEntry& entry = *app.catalog().find("Fuel");
        return *static_cast<float*>(entry.type->find("litres")->in(world.write_by_id(entity, entry.id)));
    }

    Scratch files;
};

TEST_F(Custom, EachTypeTakesItsDefaultOrTheScenesValue) {
    ASSERT_THAT(open(every_type, R"([{"name": "A", "components": {"Kit": {}}}, {"components": {"Kit":
        {"f": -2, "i": -3, "b": false, "s": "x", "v2": [3, 4], "v3": [5, 6, 7], "c": [0, 1, 0, 0.5], "e": "A"}}}])"),
                IsEmpty());
    EXPECT_EQ(shown(0, "Kit"), parse(R"({"f": 1.5, "i": 5000000000, "b": true,
        "s": "a text that is too long to be kept in place", "v2": [1, 2], "v3": [1, 2, 3], "c": [1, 0, 0, 1], "e": null})"));
    EXPECT_EQ(shown(1, "Kit"), parse(R"({"f": -2, "i": -3, "b": false, "s": "x", "v2": [3, 4], "v3": [5, 6, 7],
        "c": [0, 1, 0, 0.5], "e": "A"})"));
}

TEST_F(Custom, AFieldWithNoDefaultStartsEmpty) {
    ASSERT_THAT(open(R"([{"name": "Tag"}, {"name": "Kit", "fields": [{"name": "f", "field_type": "Float"},
        {"name": "v", "field_type": "Vec3"}, {"name": "c", "field_type": "Color"},
        {"name": "e", "field_type": "Entity", "default_value": ""}]}])",
                     R"([{"components": {"Kit": {}, "Tag": {}}}])"),
                IsEmpty());
    EXPECT_EQ(shown(0, "Kit"), parse(R"({"f": 0, "v": [0, 0, 0], "c": [1, 1, 1, 1], "e": null})"));
    EXPECT_EQ(shown(0, "Tag"), Value::object());
}

TEST_F(Custom, AQueryFindsThemSideBySideInAColumn) {
    ASSERT_THAT(open(fuel, R"([{"components": {"Fuel": {"litres": 1}}}, {"components": {"Fuel": {"litres": 2}}}, {}])"),
                IsEmpty());
    const ComponentEntry& entry = *app.catalog().find("Fuel");
    const DynamicTerm terms[] = {{entry.id}};
    std::vector<float> found;
    DynamicQuery(world, terms).each([&](const DynamicQuery::Rows& rows) {
        const auto* const column = static_cast<const std::byte*>(rows.value(0));
        for (std::size_t row = 0; row < rows.size(); ++row)
            found.push_back(*static_cast<const float*>(entry.type->fields[0].in(column + row * entry.type->size)));
    });
    EXPECT_THAT(found, ElementsAre(1, 2));
}

TEST_F(Custom, ATrackedSetReportsWhoCameChangedAndWent) {
    ASSERT_THAT(open(fuel, R"([{"name": "A", "components": {"Fuel": {}}}, {"name": "B", "components": {"Fuel": {}}},
        {"name": "C", "components": {"Fuel": {}}}])"),
                IsEmpty());
    const Entity a = world.find("A"), b = world.find("B"), c = world.find("C");
    const DynamicTerm terms[] = {{app.catalog().find("Fuel")->id},
                                 {world.component<Velocity>(), Presence::Excluded, Access::None}};
    DynamicTrackedSet set(world, terms);
    set.apply();
    EXPECT_THAT(set.added(), ElementsAre(a, b, c));
    litres(b) = 3;
    world.despawn(a);
    set.apply();
    EXPECT_THAT(set.changed(), ElementsAre(b));
    EXPECT_THAT(set.removed(), ElementsAre(a));
    world.add<Velocity>(c);
    set.apply();
    EXPECT_THAT(set.removed(), ElementsAre(c));
    EXPECT_THAT(set.all(), ElementsAre(b));

    const DynamicTerm writing[] = {{terms[0].component, Presence::Required, Access::Write}};
    EXPECT_THROW(DynamicTrackedSet(world, writing), Error);
}

TEST_F(Custom, TheHashCoversTheirValues) {
    ASSERT_THAT(open(fuel, R"([{"name": "A", "components": {"Fuel": {}}}])"), IsEmpty());
    const std::uint64_t before = app.hash();
    litres(world.find("A")) = 41;
    EXPECT_NE(app.hash(), before);
    litres(world.find("A")) = 40;
    EXPECT_EQ(app.hash(), before);
}

TEST_F(Custom, ATweenSetsTheirNumbers) {
    app.import(behaviours);
    ASSERT_THAT(open(every_type, R"([{"components": {"Kit": {}, "tween": {"target": "Kit.v3.y", "to": 8}}},
        {"components": {"Kit": {}, "tween": {"target": "Kit.i", "to": 8}}}])"),
                IsEmpty());
    world.progress(0.5);
    EXPECT_EQ(shown(0, "Kit")["v3"], parse("[1, 4, 3]"));
    EXPECT_EQ(shown(1, "Kit")["i"], 4);
}

TEST_F(Custom, PrefabsHoldThemAndTheirReferencesStayInEachCopy) {
    files.write("pair.prefab", R"({"components": {"Kit": {"e": "Child"}}, "children": [{"name": "Child"}]})");
    ASSERT_THAT(open(every_type, R"([{"name": "A", "components": {"prefab_instance": {"prefab_id": "pair"},
        "Kit": {"f": 9}}}])"),
                IsEmpty());
    EXPECT_EQ(shown(0, "Kit")["f"], 9);
    const ComponentEntry& kit = *app.catalog().find("Kit");
    for (const Entity root : {world.find("A"), spawn_prefab(world, "pair").entity})
        EXPECT_EQ(world.parent(*static_cast<const Entity*>(kit.type->find("e")->in(world.read_by_id(root, kit.id)))),
                  root);
}

TEST_F(Custom, AnOldSceneLoadsAndLosesNothingAfterFieldsComeGoAndMove) {
    EXPECT_THAT(open(R"([{"name": "Fuel", "fields": [{"name": "leaks", "field_type": "Bool", "default_value": true},
        {"name": "kind", "field_type": "String", "formerly": ["grade"]}, {"name": "litres", "field_type": "Float"}]}])",
                     R"([{"components": {"Fuel": {"litres": 12, "grade": "best", "octane": 98}}}])"),
                ElementsAre(HasSubstr(R"(warning: entities[0], Fuel: unknown field "octane"; it is kept)")));
    ASSERT_TRUE(save_scene(app, files.path / "main.scene"));
    EXPECT_EQ(parse(files.read("main.scene"))["entities"].items().at(0)["components"]["Fuel"],
              parse(R"({"leaks": true, "kind": "best", "litres": 12, "octane": 98})"));
}

TEST_F(Custom, CheckKnowsThemInEverySceneOfTheProject) {
    write(fuel);
    files.write("other.scene", R"({"entities": [{"name": "Car", "components": {"Fuel": {"litres": "full"}}}]})");
    EXPECT_THAT(lines(check_game(app, files.path)),
                ElementsAre(HasSubstr(R"(other.scene:1:65: error: entity "Car", Fuel.litres: expected a number)")));
}

TEST_F(Custom, LoadingAgainIsHarmlessUnlessTheFieldsDiffer) {
    ASSERT_THAT(open(fuel), IsEmpty());
    EXPECT_THAT(open(fuel), IsEmpty());
    EXPECT_THAT(open(R"([{"name": "Fuel"}])"), ElementsAre(HasSubstr("already defined with other fields")));
}

TEST_F(Custom, SavingAProjectKeepsItsDefinitionsAsTheyWere) {
    const std::string written = R"([{"name": "Fuel", "fields": [{"name": "litres", "field_type": "Float",
        "default_value": 4, "doc": "Left.", "slider": true}]}])";
    EXPECT_THAT(open(written), ElementsAre(HasSubstr("\"slider\"")));
    ASSERT_TRUE(save_project(world.resource<Project>(), files.path / "project.json"));
    EXPECT_EQ(parse(files.read("project.json"))["component_definitions"], parse(written));
}

TEST_F(Custom, ABadDefinitionIsOneErrorWithItsPlaceAndNothingLoads) {
    const auto with_field = [](const std::string& field) { return R"([{"name": "A", "fields": [)" + field + "]}]"; };
    const std::string cases[][3] = {
        {R"([{"name": "B"}, {"name": "B"}])", "2:26", R"(there is already a component "B")"},
        {R"([{"name": "transform"}])", "2:11", R"(already has a component "transform")"},
        {R"([{"name": "kept_keys"}])", "2:11", R"(already has a component "kept_keys")"},
        {R"([{"fields": []}])", "2:2", R"(a component needs a "name")"},
        {"[null]", "2:2", R"(a component needs a "name")"},
        {"[3]", "2:2", "expected an object"},
        {"{}", "2:1", "expected a list"},
        {with_field(R"({"name": "x"})"), "2:27", R"(a field needs a "field_type")"},
        {with_field(R"({"field_type": "Int"})"), "2:27", R"(a field needs a "name")"},
        {with_field(R"({"name": "x", "field_type": "Flaot", "default_value": "z"})"), "2:55", R"(one of "Float")"},
        {with_field(R"({"name": "x", "field_type": "Int", "default_value": 1.5})"), "2:79", "expected a whole number"},
        {with_field(R"({"name": "x", "field_type": "Vec2", "default_value": [1]})"), "2:80", "a list of 2 numbers"},
        {with_field(R"({"name": "x", "field_type": "Entity", "default_value": "Car"})"), "2:82", "expected null"},
        {with_field(R"({"name": "x", "field_type": "Int"}, {"name": "x", "field_type": "Int"})"), "2:72",
         R"(there is already a field "x")"},
    };
    const std::string before = dump(app);
    for (const auto& [definitions, place, cause] : cases) {
        EXPECT_THAT(open(definitions, "[{}]"),
                    ElementsAre(AllOf(HasSubstr("project.json:" + place + ": error"), HasSubstr(cause))));
        EXPECT_EQ(dump(app), before);
    }
}

TEST_F(Custom, AnotherEnginesProjectDefinesItsComponents) {
    const char* const data = std::getenv("ORRERY_TEST_DATA");
    if (!data) GTEST_SKIP() << "ORRERY_TEST_DATA is not set";
    Diagnostics diagnostics;
    const Project project = read_project(std::filesystem::path(data) / "scenes/bunnymark-project.json", diagnostics);
    EXPECT_FALSE(has_errors(diagnostics));
    EXPECT_THAT(lines(define_components(app, project)), IsEmpty());
    ASSERT_TRUE(load(R"({"entities": [{"components": {"BunnySpawner": {}}}]})"));
    EXPECT_EQ(shown(0, "BunnySpawner"), parse(R"({"spawn_count": 100, "total_spawned": 0, "auto_spawn": false})"));
}

} // namespace
