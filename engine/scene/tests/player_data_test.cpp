#include "game.hpp"
#include "scratch.hpp"

#include <orrery/app/scoped_sink.hpp>
#include <orrery/scene/player_data.hpp>

using namespace orrery;
using reflect::Value;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

class SavedData : public testing::Test {
public:
    SavedData(const SavedData&) = delete;

protected:
    SavedData() {
        if (const char* const home = std::getenv("XDG_DATA_HOME")) home_ = home;
        setenv("XDG_DATA_HOME", files.path.c_str(), 1);
    }
    ~SavedData() override { home_ ? setenv("XDG_DATA_HOME", home_->c_str(), 1) : unsetenv("XDG_DATA_HOME"); }

    /// As a new run of the game has it.
    PlayerData open() const {
        PlayerData data(world);
        data.set_folder(files.path / "saves");
        return data;
    }

    Scratch files;
    World world;
    std::vector<std::string> logged;

private:
    log::ScopedSink sink_{[this](log::Level, std::string_view line) { logged.emplace_back(line); }};
    std::optional<std::string> home_;
};

TEST_F(SavedData, GivesALaterRunAnyNameAndValueAsItWasSaved) {
    const Value value = parse(R"({"list": [1, 2.5, true, "\"\n\u0000é"], "big": 9007199254740993, "": {}})");
    const std::string names[] = {"best", "", "../../up", "a\"b\\\n", std::string("x\0y", 3), "得点"};
    for (const std::string& name : names) EXPECT_TRUE(open().save(name, value));
    for (const std::string& name : names) EXPECT_EQ(open().load(name), value);
    EXPECT_EQ(std::ranges::distance(std::filesystem::recursive_directory_iterator(files.path)), 2);
    EXPECT_THAT(logged, IsEmpty());
}

TEST_F(SavedData, WritesNothingUntilSomethingIsSavedAndDeletesByNull) {
    EXPECT_TRUE(open().load("best").is_null());
    EXPECT_TRUE(std::filesystem::is_empty(files.path));
    open().save("best", 3);
    open().save("best", {});
    EXPECT_EQ(parse(files.read("saves/data.json")), Value::object());
}

TEST_F(SavedData, KeepsWhatAnotherRunSavedMeanwhile) {
    PlayerData one = open(), other = open();
    one.save("a", 1);
    other.save("a", 2);
    other.save("b", 2);
    one.save("a", 1);
    EXPECT_EQ(parse(files.read("saves/data.json")), parse(R"({"a": 1, "b": 2})"));
}

TEST_F(SavedData, RefusesWhatWouldNotLoadAgainAndChangesNothing) {
    PlayerData data = open();
    data.save("best", 3);
    EXPECT_THROW(data.save("best", std::numeric_limits<double>::infinity()), Error);
    EXPECT_THROW(data.save("best", "\xff"), Error);
    EXPECT_THROW(data.save("\xff", 1), Error);
    EXPECT_THROW(data.save("best", std::string(max_player_data_size, 'x')), Error);
    EXPECT_EQ(data.load("best"), 3);
    EXPECT_EQ(open().load("best"), 3);
}

TEST_F(SavedData, ThatIsDamagedIsReportedOnceAndLeftAsItIs) {
    for (const std::string damaged : {R"({"best": 12)", "", "[1]", R"({"a": 1, "a": 2})", "\xff\x01"}) {
        files.write("saves/data.json", damaged);
        logged.clear();
        PlayerData data = open();
        EXPECT_TRUE(data.load("best").is_null());
        EXPECT_FALSE(data.save("best", 1));
        EXPECT_FALSE(data.save("best", 2));
        EXPECT_EQ(data.load("best"), 2);
        EXPECT_EQ(files.read("saves/data.json"), damaged);
        EXPECT_THAT(logged, ElementsAre(HasSubstr("data.json")));
    }
}

TEST_F(SavedData, ThatCannotBeWrittenIsReported) {
    files.write("saves", "a file where the folder should be");
    EXPECT_FALSE(open().save("best", 1));
    EXPECT_THAT(logged, ElementsAre(HasSubstr("Not a directory")));
}

TEST_F(SavedData, IsInAFolderOfTheGamesOwnWhateverItsName) {
    std::set<std::filesystem::path> folders;
    const std::string names[] = {"Lantern Hill", "..", "../x", "a/b", "a_b", "a?b", std::string(5000, 'n'), "丘", ""};
    for (const std::string& name : names) {
        world.set_resource(Project{.name = name});
        PlayerData data(world);
        EXPECT_TRUE(data.save("best", 1));
        EXPECT_EQ(data.file().lexically_normal().parent_path().parent_path(), files.path / "orrery");
        folders.insert(data.file().parent_path());
    }
    EXPECT_EQ(folders.size(), std::size(names));
    EXPECT_TRUE(folders.contains(files.path / "orrery/Lantern Hill"));
}

} // namespace
