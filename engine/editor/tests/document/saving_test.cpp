#include "document/source_file.hpp"
#include "opened.hpp"

#include <orrery/scene/text_file.hpp>

namespace orrery::editor {
namespace {

namespace fs = std::filesystem;
using Saving = Opened;

const std::string by_hand = R"(// The harbour
{
    "author": "Ann",   "version": 2,
    "entities": [
        // It must stay first.
        {
            "name": "Boat", "note": {"any": [1, 2.50]},
            "components": {
                "transform": {"position": [1e2, 0.30000001192092896]}, // metres
                "velocity": {"y": 1.50, "drag": 3, "x": 12},
                "sprite": {"color": "#FF8000"},
                "mystery": {"a": "\u0041"},
            }
        },
        /* on the mast */
        {
            "name": "Flag", "parent": "Boat",
            "components": {"tags": ["red", "small"]}
        }, // last
    ]
}
)";

TEST_F(Saving, AnEditChangesOnlyItsOwnCharacters) {
    open(by_hand);
    ASSERT_TRUE(set("Boat", "velocity", {"x"}, 7.5));
    EXPECT_EQ(saved(), replaced(by_hand, R"("x": 12)", R"("x": 7.5)"));
}

TEST_F(Saving, AShortPositionStaysShortAndItsOtherAxisKeepsItsDigits) {
    open(by_hand);
    Transform moved = get<Transform>("Boat");
    moved.position.x = 5;
    set_transform(*context, named("Boat"), moved);
    EXPECT_EQ(saved(), replaced(by_hand, "1e2", "5.0"));
}

TEST_F(Saving, AColourInHexStaysInHex) {
    open(by_hand);
    ASSERT_TRUE(edit_component(*context, named("Boat"), "sprite",
                               {.path = {"color"}, .value = Value::List{0, 0, 1, 1}, .as_text = "#0000ff"}));
    EXPECT_EQ(saved(), replaced(by_hand, "#FF8000", "#0000ff"));
}

TEST_F(Saving, WhatIsNewIsLaidOutLikeItsNeighbours) {
    open(by_hand);
    ASSERT_TRUE(add_component(*context, named("Boat"), "timer"));
    ASSERT_TRUE(edit_component(*context, named("Flag"), "tags", {{}, "new", ValueEdit::Action::Append}));
    create_entity(*context, "Buoy", Value::Members{{"transform", Value::object()}});
    std::string expected = replaced(by_hand, "0041\"},\n", "0041\"},\n                \"timer\": {},\n");
    expected = replaced(expected, R"("small"])", R"("small", "new"])");
    EXPECT_EQ(saved(), replaced(expected, "// last\n", R"(// last
        {
            "name": "Buoy",
            "components": {
                "transform": {}
            }
        },
)"));
}

TEST_F(Saving, ACommentMovesWithItsEntityAndNeverSwallowsAnother) {
    open("{\"entities\": [{\"name\": \"A\"}, {\"name\": \"B\"} // bee\n]}");
    select({"B"});
    reparent_selection(*context, {}, named("A"));
    EXPECT_THAT(saved(), HasSubstr("[{\"name\": \"B\"}, // bee\n"));
    reopen();
    EXPECT_EQ(context->label_of({document().contents().order.at(1)}), "A");
}

TEST_F(Saving, ACompactFileStaysCompact) {
    open("{\"entities\":[\n{\"name\":\"A\",\"components\":{}}\n]}");
    create_entity(*context, "B, \"C\": D", Value::Members{{"tags", Value::List{"a", "b"}}});
    EXPECT_EQ(saved(), R"({"entities":[
{"name":"A","components":{}},
{"name":"B, \"C\": D","components":{"tags":["a","b"]}}
]})");
}

TEST_F(Saving, TheEncodingTheMarkAndTheLineEndsStay) {
    const std::u16string wide = u"\uFEFF{\r\n\t\"entities\": [\r\n\t\t{\"name\": \"A\"}\r\n\t]\r\n}";
    const std::u16string after = u"\uFEFF{\r\n\t\"entities\": [\r\n\t\t{\"name\": \"é🚀\"},\r\n"
                                 u"\t\t{\"name\": \"B\", \"components\": {}}\r\n\t]\r\n}";
    for (const bool big_endian : {false, true}) {
        for (const std::size_t skipped : {0, 1}) {
            const auto bytes = [&](std::u16string_view text) {
                std::string all;
                for (const char16_t unit : text.substr(skipped))
                    all.append({static_cast<char>(unit >> (big_endian ? 8 : 0)),
                                static_cast<char>(unit >> (big_endian ? 0 : 8))});
                return all;
            };
            open(bytes(wide));
            rename(*context, named("A"), "é🚀");
            create_entity(*context, "B", {});
            EXPECT_EQ(saved(), bytes(after));
        }
    }
    open("\xEF\xBB\xBF{\"entities\": [{\"name\": \"A\"}]}");
    rename(*context, named("A"), "B");
    EXPECT_EQ(saved(), "\xEF\xBB\xBF{\"entities\": [{\"name\": \"B\"}]}");
}

TEST_F(Saving, WhatOldAndOddEditorsLeaveInAFileStays) {
    const auto scene = [](const char* comment, const char* name) {
        return std::format("// {}\r{{\"entities\": [{{\"name\": \"{}\", \"weight\": 1.0E+3,}},]}}\r", comment, name);
    };
    for (const TextForm& form : {TextForm{"UTF-32LE", "\uFEFF"}, TextForm{"UTF-32BE"}, TextForm{.ending = "\x1A"},
                                 TextForm{"UTF-16LE", "\uFEFF\uFEFF", std::string(1, '\0')}}) {
        const char* const comment = form.encoding == "UTF-8" ? "caf\xE9" : "café";
        open(form.encode(scene(comment, "A")));
        rename(*context, named("A"), "é🚀");
        EXPECT_EQ(saved(), form.encode(scene(comment, "é🚀"))) << form.encoding;
    }
}

TEST_F(Saving, OtherPeoplesScenesKeepEveryByteButTheEdit) {
    const char* const data = std::getenv("ORRERY_TEST_DATA");
    if (!data) GTEST_SKIP() << "ORRERY_TEST_DATA is not set";
    int scenes = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(fs::path(data) / "scenes")) {
        if (entry.path().extension() != ".scene") continue;
        SCOPED_TRACE(entry.path().filename());
        const std::string original = read_file(entry.path()).value();
        open(original);
        ASSERT_TRUE(context->save_as(folder.path / "copy.scene"));
        EXPECT_EQ(folder.read("copy.scene"), original);

        Value expected = read_json(original, {}).value();
        for (const NodeId node : document().contents().order) ASSERT_TRUE(add_component(*context, {node}, "unlit"));
        for (Value& entity : expected.find("entities")->items())
            if (!entity["components"].find("unlit")) entity.find("components")->set("unlit", Value::object());
        ASSERT_TRUE(context->save());
        EXPECT_EQ(to_json(read_json(folder.read("copy.scene"), {}).value()), to_json(expected));
        while (!document().undo_label().empty()) undo(*context);
        ASSERT_TRUE(context->save());
        EXPECT_EQ(folder.read("copy.scene"), original);
        ++scenes;
    }
    EXPECT_GE(scenes, 10);
}

TEST_F(Saving, WhatAnotherProgramWroteIsNotReplacedUnasked) {
    open(by_hand);
    rename(*context, named("Flag"), "Mine");
    folder.write(file, R"({"entities": []})");
    EXPECT_FALSE(context->save());
    EXPECT_THAT(logged(), HasSubstr("another program"));
    EXPECT_EQ(folder.read(file), R"({"entities": []})");
    EXPECT_TRUE(context->save(Document::Overwrite::Yes));
    EXPECT_THAT(folder.read(file), HasSubstr("Mine"));
}

TEST_F(Saving, AFileThatChangesWhileNothingIsUnsavedIsReadAgain) {
    open(by_hand);
    folder.write(file, R"({"entities": [{"name": "Theirs"}]})");
    EXPECT_TRUE(world().find("Theirs"));
    EXPECT_FALSE(document().modified());
}

TEST_F(Saving, AFileThatIsWrittenAgainAsItWasKeepsItsHistory) {
    open(by_hand);
    rename_node(document(), document().contents().order.front(), "Mine");
    ASSERT_TRUE(context->save());
    fs::last_write_time(folder.path / file, fs::file_time_type::clock::now() + std::chrono::minutes(1));
    context->update();
    EXPECT_FALSE(document().changed_on_disk());
    EXPECT_EQ(document().undo_label(), "Rename");
}

TEST_F(Saving, AProjectThatChangesOnDiskIsTakenInBesideUnsavedEditsOfTheScene) {
    folder.write("project.json", "{}");
    open(by_hand);
    rename_node(document(), document().contents().order.front(), "Mine");
    const std::string theirs = R"({"component_definitions": [{"name": "Fuel", "fields": []}]})";
    folder.write("project.json", theirs);
    EXPECT_TRUE(add_component(*context, named("Mine"), "Fuel"));
    EXPECT_FALSE(document().changed_on_disk());
    EXPECT_THAT(saved(), HasSubstr("Fuel"));
    EXPECT_EQ(folder.read("project.json"), theirs);
    undo(*context);
    undo(*context);
    EXPECT_EQ(saved(), by_hand);
}

TEST_F(Saving, EditsOfAProjectThatCannotBeSavedGoWithTheSceneToANewPlace) {
    folder.write("project.json", "{}");
    open(by_hand);
    document().begin("Name the project");
    document().set_project(Value::Members{{"name", "Mine"}});
    document().end();
    folder.write("project.json", R"({"name": "Theirs"})");
    context->update();
    EXPECT_FALSE(context->save_as(folder.path / "beside.scene"));

    const Scratch elsewhere;
    ASSERT_TRUE(context->save_as(elsewhere.path / "main.scene")) << logged();
    EXPECT_EQ(elsewhere.read("main.scene"), by_hand);
    EXPECT_THAT(elsewhere.read("project.json"), HasSubstr("Mine"));
    EXPECT_THAT(folder.read("project.json"), HasSubstr("Theirs"));
}

TEST_F(Saving, AFailedSaveKeepsTheWorkAndItsFile) {
    open(by_hand);
    rename(*context, named("Flag"), "Mine");
    EXPECT_FALSE(context->save_as(folder.path / "main.scene" / "inside.scene"));
    EXPECT_TRUE(document().modified());
    EXPECT_THAT(saved(), HasSubstr("Mine"));
}

TEST_F(Saving, AFileThatCannotBeReadShowsItsErrorAndIsNeverWritten) {
    for (const char* const broken :
         {"{\"entities\": [\n{\"name\" 3}]}", R"({"entities": 3})", "[]", "", R"({"entities": [], "a": 1, "a": 2})"}) {
        open(broken);
        ASSERT_EQ(context->problems().size(), 1U) << broken;
        EXPECT_THAT(context->problems()[0].text, testing::StartsWith("main.scene:"));
        EXPECT_FALSE(create_entity(*context, "New", {}));
        EXPECT_FALSE(context->start_playing());
        EXPECT_EQ(saved(), broken);
    }
}

TEST_F(Saving, APathThatDoesNotExistStartsAProjectThatRuns) {
    context.emplace(builtins, folder.path / "new" / "game");
    create_entity(*context, "Hero", Value::Members{{"transform", Value::object()}});
    EXPECT_FALSE(fs::exists(folder.path / "new"));
    ASSERT_TRUE(context->save());
    App app;
    const LoadResult loaded = load_game(app.import(builtins), folder.path / "new/game");
    EXPECT_TRUE(loaded.diagnostics.empty());
    EXPECT_TRUE(app.world().find("Hero"));
    EXPECT_EQ(folder.read("new/game/main.scene"), R"({
  "version": 2,
  "entities": [
    {
      "name": "Hero",
      "components": {
        "transform": {}
      }
    }
  ]
}
)");
}

TEST_F(Saving, UnsavedWorkIsOfferedAfterACrashAndOnlyThen) {
    open(by_hand);
    rename(*context, named("Flag"), "Mine");
    context->keep_safe();
    // A crash leaves the folder as it is now, with no destructor run.
    const Scratch left;
    fs::copy(state.path, left.path);
    context->abandon();
    EXPECT_FALSE(reopen().can_recover());

    fs::copy(left.path, state.path);
    ASSERT_TRUE(reopen().can_recover());
    ASSERT_TRUE(reopen().can_recover());
    context->recover();
    EXPECT_TRUE(document().modified());
    EXPECT_EQ(folder.read(file), by_hand);
    EXPECT_EQ(saved(), replaced(by_hand, "\"Flag\"", "\"Mine\""));
    EXPECT_FALSE(reopen().can_recover());
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path), {}), 1);
}

TEST_F(Saving, EditorsOnOneFileKeepTheirUnsavedWorkApart) {
    open(by_hand);
    rename(*context, named("Flag"), "First");
    context->keep_safe();
    for (const bool leaves_on_purpose : {true, false}) {
        Context other(builtins, folder.path / file, state.path);
        EXPECT_FALSE(other.can_recover()) << "the first editor is alive";
        rename(other, other.handle_of(other.app().world().find("Flag")), "Second");
        other.keep_safe();
        if (leaves_on_purpose) other.abandon();
    }
    for (const char* const name : {"First", "Second"}) {
        ASSERT_TRUE(reopen().can_recover()) << name;
        context->recover();
        EXPECT_TRUE(world().find(name));
        context->abandon();
    }
    EXPECT_FALSE(reopen().can_recover());
}

TEST_F(Saving, WorkIsPutAsideBeforeANewlyListedPackageIsLoaded) {
    static fs::path watched;
    static bool was_safe;
    watched = state.path;
    folder.write("project.json", "{}");
    const auto game = [](App&) { was_safe = !fs::is_empty(watched); };
    context.emplace(game, folder.write("main.scene", "{}"), state.path);
    ASSERT_FALSE(was_safe);
    document().begin("Add a package");
    document().set_project(Value::Members{{"packages", Value::List{"air"}}});
    document().end();
    context->update();
    EXPECT_TRUE(was_safe);
}

TEST_F(Saving, RecoveredWorkDoesNotReplaceALaterFileUnasked) {
    open(by_hand);
    rename(*context, named("Flag"), "Mine");
    context.reset();
    fs::last_write_time(folder.write(file, "{}"), fs::file_time_type::clock::now() + std::chrono::minutes(1));
    reopen().recover();
    EXPECT_TRUE(world().find("Mine"));
    EXPECT_FALSE(context->save());
    EXPECT_EQ(folder.read(file), "{}");
}

TEST_F(Saving, ADamagedRecoveryFileChangesNothing) {
    open(by_hand);
    rename(*context, named("Flag"), "Mine");
    context.reset();
    fs::resize_file(*fs::directory_iterator(state.path), 60);
    reopen().recover();
    EXPECT_THAT(logged(), HasSubstr("damaged"));
    EXPECT_EQ(saved(), by_hand);
}

TEST_F(Saving, APackageThatIsMissingCostsNeitherItsComponentsNorAnEdit) {
    folder.write("project.json", R"({"packages": ["packages/air"]})");
    const std::string scene = R"({"version": 2, "entities": [{"name": "Kite", "components": {"lift": {"up": 3}}}]})";
    open(scene);
    rename(*context, named("Kite"), "Glider");
    EXPECT_FALSE(context->start_playing());
    EXPECT_THAT(logged(), HasSubstr("packages/air"));
    EXPECT_EQ(saved(), replaced(scene, "Kite", "Glider"));
}

} // namespace
} // namespace orrery::editor
