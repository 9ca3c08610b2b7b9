// Packages that the engine's own build has made, loaded into this program.
#include "invoke.hpp"

#include <orrery/app/scoped_sink.hpp>
#include <orrery/builtins.hpp>
#include <orrery/gameplay/delay.hpp>
#include <orrery/reflect.hpp>
#include <orrery/scene.hpp>
#include <orrery/scene/packages.hpp>

#include <air.hpp>

#include <format>

using namespace orrery;
using air_package::Sail;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

namespace {

namespace fs = std::filesystem;

const fs::path built = ORRERY_PACKAGES;

constexpr const char* boat = R"({"version": 2, "entities": [{"name": "Boat", "components":
    {"transform": {"position": [5, 0]}, "velocity": {}, "sail": {"area": 2}}}]})";

class LoadedPackage : public testing::Test {
protected:
    LoadedPackage() {
        app.import(builtins);
        list({built / "wind", built / "air"});
        scratch.write("main.scene", boat);
    }

    void list(const std::vector<std::string>& folders, const char* more = "") const {
        scratch.write("project.json", std::format(R"({{"packages": {}{}}})",
                                                  to_json(reflect::Value::List(folders.begin(), folders.end())), more));
    }
    void declare(const std::string& name, const std::string& version, const std::string& dependencies = "") const {
        scratch.write(
            name + "/orrery-package.json",
            std::format(R"({{"name": "{}", "version": "{}", "dependencies": {{{}}}}})", name, version, dependencies));
    }
    /// Lists a copy of `air`, and gives its library's name within the project.
    std::string copy_air() const {
        fs::copy(built / "air", scratch.path / "air", fs::copy_options::recursive);
        list({"air"});
        return "air/build/" + EngineBuild::of_program()->flavour + "/air.so";
    }
    Outcome command(const char* name, std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {name, scratch.path});
        return invoke(options, builtins);
    }
    /// What `check` says, which must be one error.
    std::string refusal() const {
        const Outcome checked = command("check");
        EXPECT_EQ(checked.status, 1);
        EXPECT_EQ(checked.out, "1 error, 0 warnings\n") << checked.err;
        return checked.err;
    }
    Entity load() {
        const LoadResult loaded = load_game(app, scratch.path);
        if (!loaded.diagnostics.empty()) throw Error(loaded.diagnostics[0].text());
        return loaded.entities.at(0);
    }

    Scratch scratch;
    App app;
    World& world = app.world();
};

} // namespace

TEST_F(LoadedPackage, ThatRegistersTypesInAnotherOrderSeesTheHostsEntities) {
    const Entity early = world.spawn(Transform{}, Velocity{}, Sail{.area = 3});
    const Entity loaded = load();
    world.progress(0.5);
    EXPECT_EQ(world.get<Transform>(early).position.x, 90);
    EXPECT_EQ(world.get<Transform>(loaded).position.x, 65);
    EXPECT_THAT(world.get<Sail>(early).maker, HasSubstr("too long"));
    EXPECT_EQ(app.catalog().find("sail")->package, "air");
    EXPECT_EQ(app.catalog().find("timer")->package, "");
}

TEST_F(LoadedPackage, SharesTheHostsLogAndExceptions) {
    const Entity entity = load();
    world.get<Sail>(entity).area = 0;
    std::string logged;
    const log::ScopedSink sink([&](log::Level, std::string_view line) { logged += line; });
    world.progress();
    EXPECT_EQ(logged, "warning: no sail at x = 5");

    world.get<Sail>(entity).area = -1;
    try {
        world.progress();
        FAIL();
    } catch (const SystemError& error) {
        EXPECT_STREQ(error.what(), "system 'Blow': the sail is inside out");
        EXPECT_THROW(error.rethrow_nested(), Error);
    }
}

TEST_F(LoadedPackage, HasFieldsThatATweenCanReach) {
    scratch.write("main.scene", R"({"version": 2, "entities": [{"components": {"sail": {"color": [0, 0, 0]},
        "tween": {"target": "sail.color.1", "from": 0, "to": 1, "duration": 1}}}]})");
    const Entity entity = load();
    world.progress(0.25);
    EXPECT_EQ(world.get<Sail>(entity).color.g, 0.25F);
}

TEST_F(LoadedPackage, OutlivesTheAppThatLoadedIt) {
    std::optional<reflect::Object> kept;
    {
        App first;
        ASSERT_TRUE(load_game(first.import(builtins), scratch.path));
        kept.emplace(*first.catalog().find("gauge")->type);
    }
    EXPECT_EQ(reflect::Encoder().write(kept->type(), kept->data())["pressure"], 0);
    load();
    load();
    ASSERT_EQ(app.packages().all().size(), 2U);
    EXPECT_EQ(app.packages().all()[0].name, "air");
    EXPECT_EQ(app.packages().all()[1].label(), "the package \"wind\" 0.3.0");
}

TEST_F(LoadedPackage, IsInEveryCommand) {
    EXPECT_EQ(command("check").status, 0);
    EXPECT_THAT(command("systems").out, HasSubstr("Blow (per entity, 1 row)"));
    EXPECT_THAT(command("components").out, HasSubstr("sail (air)\n  It is from the package air.\n  area: number = 1"));
    EXPECT_THAT(command("components", {"--schema"}).out, HasSubstr("\"sail\""));
    const Outcome served = command("serve", {"--frames", "1", "--rate", "1000", "--dump", "-"});
    EXPECT_THAT(served.out, HasSubstr("\"velocity\": {\"x\": 120"));
    const Outcome calm = command("run", {"--headless", "--frames", "1", "--disable", "Blow", "--dump", "-"});
    EXPECT_THAT(calm.out, HasSubstr("\"velocity\": {\"x\": 0"));
}

TEST_F(LoadedPackage, NeedsVersion2OfAnySceneThatHasItsComponent) {
    scratch.write("boat.prefab", R"({"components": {"sail": {}}})");
    scratch.write("hull.prefab", R"({"components": {"transform": {}}})");
    for (const char* components : {R"("sail": {})", R"("prefab_instance": {"prefab_id": "boat.prefab"})",
                                   R"("prefab_instance": {"prefab_id": "hull.prefab", "overrides": {"sail.area": 3}})",
                                   R"("delay": {"add": {"sail": {}}})"}) {
        const auto write = [&](const char* version) {
            scratch.write("main.scene",
                          std::format(R"({{"entities": [{{"components": {{{}}}}}]{}}})", components, version));
        };
        for (const char* version : {"", R"(, "version": 1)"}) {
            write(version);
            EXPECT_THAT(refusal(), AllOf(HasSubstr("main.scene:1:"),
                                         HasSubstr(R"("sail" is a component of the package "air", so the scene needs )"
                                                   R"("version": 2)")));
            EXPECT_FALSE(load_game(app, scratch.path));
            EXPECT_EQ(world.size(), 0U);
        }
        write(R"(, "version": 2)");
        EXPECT_EQ(command("check").err, "");
    }
}

TEST_F(LoadedPackage, MakesASavedSceneVersion2OnlyIfThatHasItsComponent) {
    scratch.write("main.scene", R"({"entities": [{"components": {"transform": {}}}]})");
    const Entity ship = load();
    EXPECT_THAT(save_scene(app).text, HasSubstr("\"version\": 1"));
    const Entity later = world.spawn(Delay{.add = ComponentBag().set("sail", Sail())});
    EXPECT_THAT(save_scene(app).text, HasSubstr("\"version\": 2"));
    world.despawn(later);
    world.add(ship, Sail{.area = 7});
    ASSERT_TRUE(save_scene(app, scratch.path / "main.scene"));
    EXPECT_THAT(scratch.read("main.scene"), HasSubstr("\"version\": 2"));
    EXPECT_EQ(world.get<Sail>(load()).area, 7);
}

TEST_F(LoadedPackage, ThatIsNotBuiltSaysHowToBuildIt) {
    declare("air", "1.2");
    list({"air"});
    EXPECT_THAT(refusal(), AllOf(HasSubstr("the package \"air\" 1.2.0 is not built yet"),
                                 HasSubstr("run `orrery build " + scratch.path.string() + '`')));
    EXPECT_EQ(command("run", {"--headless", "--frames", "0"}).status, 1);
}

TEST_F(LoadedPackage, ForAnotherEngineNamesBoth) {
    const std::string library = copy_air(), bytes = scratch.read(library);
    const EngineBuild engine = *EngineBuild::of_program();
    const std::size_t stamp = bytes.find(engine.version + ' ' + engine.flavour + ' ' + engine.headers);
    ASSERT_NE(stamp, std::string::npos);

    scratch.write(library, std::string(bytes).replace(stamp, 1, "9"));
    EXPECT_THAT(refusal(), AllOf(HasSubstr("\"air\" 1.2.0 was built for Orrery 9" + engine.version.substr(1)),
                                 HasSubstr("this is Orrery " + engine.version), HasSubstr("orrery build")));
    scratch.write(library, std::string(bytes).replace(bytes.find(engine.headers, stamp), 3, "xyz"));
    EXPECT_THAT(refusal(), AllOf(HasSubstr("headers xyz"), HasSubstr("headers " + engine.headers)));
}

TEST_F(LoadedPackage, WithADamagedLibraryIsRefused) {
    const std::string library = copy_air(), bytes = scratch.read(library);
    for (const std::size_t length : {std::size_t{0}, std::size_t{40}, bytes.size() / 2, bytes.size() - 1}) {
        scratch.write(library, bytes.substr(0, length));
        EXPECT_THAT(refusal(), AllOf(HasSubstr("has a damaged library"), HasSubstr("orrery build")));
    }
}

TEST_F(LoadedPackage, WhoseManifestHasChangedMustBeBuiltAgain) {
    copy_air();
    declare("air", "1.3");
    EXPECT_THAT(refusal(), HasSubstr("was built as 1.2.0, and its manifest now says 1.3.0; run `orrery build"));
}

TEST_F(LoadedPackage, IsNotReplacedByAnOutput) {
    const std::string library = copy_air();
    const Outcome ran = command("run", {"--headless", "--frames", "0", "--dump", scratch.path / library});
    EXPECT_THAT(ran.err, HasSubstr("would replace a file of the game"));
}

TEST_F(LoadedPackage, ThatCallsAnUndefinedFunctionNamesIt) {
    list({built / "unfinished"});
    EXPECT_THAT(refusal(), HasSubstr("\"unfinished\" 1.0.0: it uses never_written(orrery::App&, int), which neither"));
}

TEST_F(LoadedPackage, CannotTakeAnothersKeyEvenWithATypeOfTheSameName) {
    list({built / "air", built / "clash"});
    EXPECT_THAT(refusal(), HasSubstr(R"(the component "gauge" is registered twice, by the package "air" and by the )"
                                     R"(package "clash")"));
}

TEST_F(LoadedPackage, SharesNoKeyWithACustomComponent) {
    list({built / "air"}, R"(, "component_definitions": [{"name": "gauge"}])");
    EXPECT_THAT(refusal(), AllOf(HasSubstr("project.json"), HasSubstr("\"gauge\""), HasSubstr("package \"air\"")));
}

TEST_F(LoadedPackage, WithAMissingDependencyNamesBoth) {
    list({built / "wind"});
    EXPECT_THAT(refusal(), HasSubstr(R"("wind" 0.3.0 needs "air" 1.1.0, which is missing; add its folder)"));
    list({built / "wind", "air"});
    for (const std::string version : {"1.0.9", "2.1.0"}) {
        declare("air", version);
        EXPECT_THAT(refusal(),
                    HasSubstr(R"("wind" 0.3.0 needs "air" 1.1.0 or a later 1.x, but that is at )" + version));
    }
}

TEST_F(LoadedPackage, InACycleNamesAllOfIt) {
    declare("outside", "1", R"("a": "1")");
    declare("a", "1", R"("b": "1")");
    declare("b", "1", R"("c": "1")");
    declare("c", "1", R"("a": "1")");
    list({"outside", "c", "b", "a"});
    EXPECT_THAT(refusal(), AllOf(HasSubstr(R"(cycle: "a" needs "b", which needs "c", which needs "a";)"),
                                 Not(HasSubstr("outside"))));
    declare("c", "1", R"("c": "1")");
    EXPECT_THAT(refusal(), HasSubstr(R"(cycle: "c" needs "c";)"));
}

TEST_F(LoadedPackage, ThatIsListedBadlyIsAnErrorAtItsPlace) {
    scratch.write("project.json", "{\"packages\": [\n  7]}");
    EXPECT_THAT(refusal(), HasSubstr("project.json:2:3: error: packages[0]: expected the path of a package's folder"));
    list({"absent"});
    EXPECT_THAT(refusal(), HasSubstr("there is no folder \"absent\""));
    list({"."});
    EXPECT_THAT(refusal(), HasSubstr("has no orrery-package.json"));
    declare("air", "1.2");
    list({built / "air", "air"});
    EXPECT_THAT(refusal(), AllOf(HasSubstr((built / "air").string()), HasSubstr((scratch.path / "air").string())));
    list({built / "air", built / "wind\\..\\air\\"});
    EXPECT_EQ(command("check").err, "");
}

TEST_F(LoadedPackage, WithABadManifestIsAnErrorAtItsPlace) {
    list({"air"});
    for (const auto& [manifest, problem] : {
             std::pair(R"({"name": "../air", "version": "1"})", ":1:10: error: name: expected a name of"),
             {R"({"name": "air", "version": 1.10})", ":1:28: error: version: expected a version in quotes"},
             {R"({"name": "air"})",
              ":1:1: error: version: expected a version in quotes, such as \"1.2.0\", found none"},
             {R"({"name": "air", "version": "1", "dependencies": ["b"]})", "dependencies: expected versions by name"},
             {R"({"name": "air", "version": "1", "dependencies": {"b": "^1"}})", "dependencies.b: expected a version"},
             {"[]", "expected an object with"},
         }) {
        scratch.write("air/orrery-package.json", manifest);
        EXPECT_THAT(refusal(), AllOf(HasSubstr("orrery-package.json:1:"), HasSubstr(problem)));
    }
}

TEST_F(LoadedPackage, IsLeftAloneIfTheProgramHasItLinkedIn) {
    app.import(Package{"air", {1, 2}, {}, [](App& linked) { linked.component<Sail>("sail"); }});
    list({"not/shipped/air"});
    EXPECT_EQ(world.get<Sail>(load()).area, 2);
    EXPECT_EQ(app.catalog().find("gauge"), nullptr);
}
