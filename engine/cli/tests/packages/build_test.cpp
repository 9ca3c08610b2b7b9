// `orrery new package` and `orrery build`, with the real programs and the real compiler.
#include "child.hpp"
#include "invoke.hpp"

#include <orrery/scene/json.hpp>

#include <format>

using orrery::reflect::Value;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

namespace {

namespace fs = std::filesystem;

/// Runs a program with nothing in its environment, and gives what it wrote.
std::string run(std::vector<std::string> command, int expected_status = 0) {
    command.insert(command.begin(), {"env", "-i"});
    Child child(command);
    // A compiler on a busy machine may take longer than one wait does. The test has a time limit of its own.
    while (!eventually([&] { return child.status().has_value(); })) {
    }
    EXPECT_EQ(child.status(), expected_status) << child.output();
    return child.output();
}

Value dump_of(const char* program, const fs::path& game) {
    orrery::Diagnostics ignored;
    const std::string text = run({program, "run", game, "--headless", "--frames", "2", "--dt", "0.25", "--dump", "-"});
    const auto document = orrery::JsonDocument::parse(text, "dump");
    return document ? document->read(ignored) : Value(text);
}

} // namespace

TEST(NewPackage, BuildsPassesItsTestAndWorksInASceneAndInBothLanguages) {
    const Scratch scratch;
    const fs::path game = scratch.path / "Zoë's game", package = game / "my packages/Wind Mill";
    run({ORRERY_PROGRAM, "new", "package", package});
    scratch.write(game / "project.json", R"({"packages": ["my packages/Wind Mill"]})");
    scratch.write(game / "main.scene", R"({"version": 2, "entities": [
        {"components": {"transform": {}, "wind_mill_spin": {"speed": 40}}},
        {"components": {"transform": {}, "wind_mill_spin": {"speed": 60}, "script": {"source_path": "vane.lua"}}},
        {"components": {"transform": {}, "wind_mill_spin": {"speed": 80}, "script": {"source_path": "vane.js"}}}]})");
    constexpr const char* call = R"(Entity.set(e, "wind_mill_spin", "speed", 2 * WindMill.reverse_spin(e)))";
    scratch.write(game / "vane.lua", std::format("function init(e) {} end", call));
    scratch.write(game / "vane.js", std::format("function init(e) {{ {}; }}", call));
    EXPECT_THAT(run({ORRERY_PROGRAM, "check", game}, 1),
                HasSubstr("run `orrery build '" + scratch.path.string() + "/Zoë'\\''s game'`"));

    EXPECT_THAT(run({ORRERY_PROGRAM, "build", game, "--test"}),
                AllOf(HasSubstr("100% tests passed"), Not(HasSubstr("warning"))));
    EXPECT_THAT(scratch.read(game / "build" / fs::directory_iterator(game / "build")->path().filename() /
                             "compile_commands.json"),
                AllOf(HasSubstr("-ffp-contract=off"), HasSubstr("-fno-fast-math")));
    EXPECT_THAT(run({ORRERY_SERVER, "build", package}), Not(HasSubstr("Building")));

    for (const char* program : {ORRERY_PROGRAM, ORRERY_SERVER}) {
        const Value dump = dump_of(program, game);
        ASSERT_TRUE(dump["entities"].is_list()) << orrery::to_json(dump);
        std::vector<std::string> spins;
        for (const Value& entity : dump["entities"].items())
            spins.push_back(orrery::to_json(entity["components"]["wind_mill_spin"], 0));
        EXPECT_THAT(spins,
                    testing::ElementsAre(R"({"speed": 40.0, "angle": 20.0})", R"({"speed": -120.0, "angle": -60.0})",
                                         R"({"speed": -160.0, "angle": -80.0})"));
    }
}

TEST(NewPackage, OverwritesNothing) {
    const Scratch scratch;
    scratch.write("hidden/.gitignore", "mine");
    scratch.write("full/notes.txt", "mine");
    scratch.write("file", "mine");
    fs::create_directories(scratch.path / "linked");
    fs::create_symlink(scratch.path / "absent", scratch.path / "linked/.gitignore");
    const auto count = [&] { return std::ranges::distance(fs::recursive_directory_iterator(scratch.path)); };
    const auto before = count();
    for (const char* folder : {"hidden", "full", "file", "file/below", "linked"}) {
        const Outcome made = invoke({"new", "package", scratch.path / folder});
        EXPECT_EQ(made.status, 1);
        EXPECT_THAT(made.err, HasSubstr((scratch.path / folder).string()));
    }
    EXPECT_EQ(count(), before);
    EXPECT_EQ(scratch.read("hidden/.gitignore") + scratch.read("file"), "minemine");
}

TEST(NewPackage, IsNamedAfterItsFolderUnlessTold) {
    const Scratch scratch;
    for (const auto& [folder, name] : {std::pair("My-Wind 2/", "my_wind_2"), {"3d", "my_3d"}, {"class/.", "class"}}) {
        EXPECT_EQ(invoke({"new", "package", scratch.path / folder}).status, 0);
        EXPECT_THAT(scratch.read(std::string(folder) + "/orrery-package.json"),
                    HasSubstr('"' + std::string(name) + '"'));
    }
    EXPECT_THAT(invoke({"new", "package", scratch.path / "風"}).err, HasSubstr("give --name"));
    EXPECT_EQ(invoke({"new", "package", scratch.path / "風", "--name", "Kaze"}).status, 2);
    EXPECT_EQ(invoke({"new", "package", scratch.path / "風", "--name", "kaze"}).status, 0);
    EXPECT_THAT(invoke({"new", "pakage", "x"}).err, HasSubstr("did you mean \"package\""));
    EXPECT_EQ(invoke({"new"}).status, 2);
}

TEST(Build, TakesDependenciesFirstAndShowsTheCompilersErrorsAndGoesOnInAMovedProject) {
    const Scratch scratch;
    const auto write = [&](const std::string& name, const std::string& needs, const std::string& source) {
        scratch.write("game/" + name + "/orrery-package.json",
                      R"({"name": ")" + name + R"(", "version": "1", "dependencies": {)" + needs + "}}");
        scratch.write("game/" + name + "/CMakeLists.txt", "orrery_package(SOURCES main.cpp)");
        scratch.write("game/" + name + "/main.cpp",
                      "#include <" + name + "/package.hpp>\n#include <base.hpp>\n" + source);
    };
    scratch.write("game/project.json", R"({"packages": ["top", "base"]})");
    scratch.write("game/base/include/base.hpp", "int next();");
    write("base", "",
          "int next() { static int count; return ++count; }\nvoid base_package::setup(orrery::App&) { next(); }");
    const std::string good = "void top_package::setup(orrery::App&) { __builtin_printf(\"call %d\\n\", next()); }";
    write("top", R"("base": "1")", good + "\noops");
    EXPECT_THAT(run({ORRERY_PROGRAM, "build", scratch.path / "game"}, 1),
                AllOf(HasSubstr("top/main.cpp:4:1: error"), HasSubstr("the build failed")));

    write("top", R"("base": "1")", good);
    fs::rename(scratch.path / "game", scratch.path / "moved");
    EXPECT_THAT(run({ORRERY_PROGRAM, "build", scratch.path / "moved"}), HasSubstr("call 2"));
}

TEST(Build, SaysWhatItWasGivenIfThatIsNoProjectOrPackage) {
    const Scratch scratch;
    EXPECT_THAT(invoke({"build", scratch.path}).err, HasSubstr("neither a project"));
    EXPECT_THAT(invoke({"build", scratch.path / "absent"}).err, HasSubstr("no such file or folder"));
    scratch.write("project.json", "{}");
    const Outcome built = invoke({"build", scratch.path});
    EXPECT_EQ(built.status, 0);
    EXPECT_THAT(built.out, HasSubstr("nothing to build"));
}

TEST(Build, RefusesAPathThatCMakeWouldMisread) {
    const Scratch scratch;
    for (const std::string mark : {";", "[", ">"}) {
        scratch.write("a" + mark + "b/orrery-package.json", R"({"name": "a", "version": "1"})");
        const Outcome built = invoke({"build", scratch.path / ("a" + mark + "b")});
        EXPECT_EQ(built.status, 1);
        EXPECT_THAT(built.err, HasSubstr("because of its \"" + mark + '"'));
    }
}

TEST(Build, OfOnePackageReportsTheFaultInItsProject) {
    const Scratch scratch;
    scratch.write("project.json", R"({"packages": ["a", "b"]})");
    scratch.write("a/orrery-package.json", R"({"name": "a", "version": "1", "dependencies": {"b": "2"}})");
    scratch.write("b/orrery-package.json", R"({"name": "b", "version": "1"})");
    EXPECT_THAT(invoke({"build", scratch.path / "a"}).err, HasSubstr("but that is at 1.0.0"));
}
