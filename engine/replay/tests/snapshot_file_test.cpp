#include "colony.hpp"
#include "file/contents.hpp"
#include "scratch.hpp"

#include <orrery/reflect.hpp>
#include <orrery/reflect/variant.hpp>
#include <orrery/replay.hpp>
#include <orrery/scene.hpp>

#include <gmock/gmock.h>
#include <zlib.h>
#include <zstd.h>

namespace {

using namespace colony;
using testing::ElementsAre;
using testing::HasSubstr;

std::string bytes_of(const App& app) {
    return encode_snapshot(app, Snapshot(app));
}

std::vector<std::string> load_bytes(App& app, std::string_view bytes) {
    Diagnostics problems;
    if (const auto snapshot = decode_snapshot(app, bytes, "s.snap", problems)) snapshot->restore(app);
    std::vector<std::string> lines;
    for (const Diagnostic& problem : problems) lines.push_back(problem.text());
    return lines;
}

TEST(SnapshotFile, OneThatIsCutOffAlteredOrNewerIsRefusedAndChangesNothing) {
    Colony game, other;
    game.play(10);
    const std::uint64_t hash = other.play(5);
    const std::string good = bytes_of(game.app);
    for (std::size_t place = 0; place < good.size(); ++place) {
        ASSERT_THAT(load_bytes(other.app, good.substr(0, place)),
                    ElementsAre(HasSubstr(place ? "s.snap: error: it is cut off" : "s.snap: error: it is empty")));
        std::string altered = good;
        altered[place] = static_cast<char>(altered[place] ^ 1 << place % 8);
        ASSERT_THAT(load_bytes(other.app, altered), ElementsAre(HasSubstr("s.snap: error: it "))) << place;
    }
    std::string newer = good;
    newer[11] = 2;
    EXPECT_THAT(load_bytes(other.app, newer),
                ElementsAre(HasSubstr("its format is version 2, and this one reads up to 1")));
    EXPECT_THAT(load_bytes(other.app, good + 'x'), ElementsAre(HasSubstr("checksum")));
    EXPECT_THAT(load_bytes(other.app, "{\"entities\": []}"), ElementsAre(HasSubstr("it is not a snapshot")));
    EXPECT_EQ(other.app.hash(), hash);
}

TEST(SnapshotFile, ItAndARecordingAreNamedWhenOneIsGivenForTheOther) {
    Colony game;
    EXPECT_THAT(load_snapshot(game.app, ORRERY_FIXTURES "/version_1.replay").at(0).message,
                HasSubstr("it is a recording"));
    EXPECT_THAT(Recording::open(ORRERY_FIXTURES "/version_1.snap").error().message, HasSubstr("it is a snapshot"));
}

constexpr std::size_t header_size = 23;

std::string with_payload(const std::string& file, std::string_view packed) {
    replay::Output out{file.substr(0, header_size - sizeof(std::uint64_t))};
    out.fixed<std::uint64_t>(packed.size());
    out.bytes += packed;
    out.fixed(
        static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(out.bytes.data()), out.bytes.size())));
    return out.bytes;
}

TEST(SnapshotFile, OneThatClaimsAHugeSizeIsRefusedAtOnce) {
    Colony game;
    replay::Output frame{"\x28\xB5\x2F\xFD\xE0"};
    frame.fixed(std::uint64_t{1} << 40);
    EXPECT_THAT(load_bytes(game.app, with_payload(bytes_of(game.app), frame.bytes)), ElementsAre(HasSubstr("1 GiB")));
}

TEST(SnapshotFile, ContentsThatAreWrongUnderARightChecksumAreRefusedOrMakeASoundWorld) {
    Colony game;
    game.play(25);
    const std::string good = bytes_of(game.app);
    const std::string_view packed = std::string_view(good).substr(header_size, good.size() - header_size - 4);
    std::string plain(ZSTD_getFrameContentSize(packed.data(), packed.size()), 0);
    ASSERT_EQ(ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size()), plain.size());

    Random random(1);
    int refused = 0;
    for (int round = 0; round < 1500; ++round) {
        std::string bad = plain, repacked(ZSTD_compressBound(plain.size()), 0);
        bad[random.below(static_cast<std::uint32_t>(bad.size()))] =
            static_cast<char>(random.below(round % 2 ? 256 : 9));
        repacked.resize(ZSTD_compress(repacked.data(), repacked.size(), bad.data(), bad.size(), 1));
        Diagnostics problems;
        const auto snapshot = decode_snapshot(game.app, with_payload(good, repacked), "s", problems);
        refused += !snapshot;
        if (!snapshot) continue;
        snapshot->restore(game.app);
        for (const char* system : {"Watch", "Listen", "Notice"}) game.world.run(game.world.find_system(system));
        for (const Entity entity : game.world.entities()) game.world.despawn(entity);
        ASSERT_EQ(game.world.size(), 0) << round;
    }
    EXPECT_THAT(refused, testing::AllOf(testing::Gt(100), testing::Lt(1400)));
}

struct Disc {
    static constexpr std::string_view tag = "Disc";
    float radius = 1;
};
struct Label {
    static constexpr std::string_view tag = "Label";
    std::string text;
};
enum class Mode : std::int8_t { Low = -3, Middle = 0, High = 4 };

/// Its state is in no field.
class Tally {
public:
    std::shared_ptr<int> count = std::make_shared<int>();

    static void describe(reflect::Describe<Tally>& type) {
        type.field(&Tally::count).transient();
        type.saved_as([](const Tally& tally) { return *tally.count; },
                      [](Tally& tally, int count) {
                          if (count < 0) throw Error("a count cannot be negative");
                          *tally.count = count;
                      });
    }
};

struct Everything {
    double real = 0;
    std::uint64_t big = 0;
    Mode mode = Mode::Low;
    std::optional<Vec3> place;
    std::map<std::string, std::vector<Queen>> lists;
    std::variant<Disc, Label> shape;
    reflect::Value any;
    ComponentBag bag;
    Tally tally;
    std::size_t length = 0;

    static void describe(reflect::Describe<Everything>& type) {
        type.field(&Everything::length).transient();
        type.restored([](Everything& all) { all.length = all.lists.size(); });
    }
};

void with_everything(App& app) {
    app.import(game).component<Everything>("everything");
}

Everything everything() {
    using reflect::Value;
    Everything all{-0.0, ~std::uint64_t{0}, Mode::High, Vec3{1, NAN, 1e-42F}, {{"a", {{}, {}}}}, Label{}};
    all.any = Value::Members{{"k", Value::List{-5, INT64_MIN, UINT64_MAX, 0.1, true, "t", Value()}}};
    all.bag.set("ant", Ant{3, "held", {}});
    *all.tally.count = 12;
    return all;
}

TEST(SnapshotFile, EveryKindOfFieldComesBackBitForBit) {
    App app, other;
    const Entity entity = app.import(with_everything).world().spawn(everything());
    app.world().get<Everything>(entity).shape = Label{{'a', '\0', '\xFF'}};
    EXPECT_THAT(load_bytes(other.import(with_everything), bytes_of(app)), ElementsAre());
    EXPECT_EQ(other.hash(), app.hash());
    const auto& loaded = other.world().get<Everything>(entity);
    EXPECT_EQ(std::pair(*loaded.tally.count, loaded.length), std::pair(12, std::size_t{1}));

    *app.world().get<Everything>(entity).tally.count = -1;
    EXPECT_THAT(load_bytes(other, bytes_of(app)),
                ElementsAre("s.snap: error: entity 1, everything.tally: a count cannot be negative"));
}

// The file stays as it is for good. It was saved after 30 frames of the colony, with one more entity that has
// everything.
TEST(SnapshotFile, TheFixtureOfVersion1Opens) {
    Colony made;
    made.app.import(with_everything);
    made.play(30);
    const Entity entity = made.world.spawn(Name{"All"}, everything());

    Colony loaded;
    EXPECT_THAT(load_snapshot(loaded.app.import(with_everything), ORRERY_FIXTURES "/version_1.snap", true),
                testing::IsEmpty());
    EXPECT_EQ(loaded.world.find("All"), entity);
    EXPECT_EQ(loaded.app.hash(), made.app.hash());
    EXPECT_EQ(loaded.play(30), made.play(30));
}

namespace old_code {
enum class Stance : std::uint8_t { Bold, Shy, Lost };
struct Life {
    float percent = 0;
    std::int16_t lives = 0;
    Stance stance = Stance::Bold;
    int luck = 0;
    Vec2 home{0, 0};
    int shield = 0;
    float top = 0;
};
struct Cursed {};
struct Dense {
    int value = 0;
};
struct Scattered {
    static constexpr Storage storage = Storage::Sparse;
    int value = 0;
};
} // namespace old_code

namespace new_code {
enum class Stance : std::uint16_t { Calm, Shy, Bold };
struct Vigour {
    float max = 100;
    float current = 100;
    Stance stance = Stance::Calm;
    double lives = 0;
    Vec3 home{0, 0, 9};
    std::optional<std::uint8_t> shield;
    std::string title = "none";

    static void describe(reflect::Describe<Vigour>& type) {
        type.formerly("life").field(&Vigour::max).formerly("top");
        type.migrate<float>("percent",
                            [](Vigour& vigour, float percent) { vigour.current = vigour.max * percent / 100; });
    }
};
} // namespace new_code

struct Upgrade : testing::Test {
    Upgrade() {
        before.component<old_code::Life>("life");
        before.component<old_code::Cursed>("cursed");
        before.component<old_code::Dense>("a");
        before.component<old_code::Scattered>("b");
        after.component<old_code::Scattered>("a");
        after.component<old_code::Dense>("b");
        after.component<new_code::Vigour>("vigour");
    }

    App before, after;
    old_code::Life life{25, -3, old_code::Stance::Bold, 7, {1, 2}, 200, 40};
};

TEST_F(Upgrade, FieldsAreMatchedByNameAndWhatIsGoneIsNamed) {
    const Entity cursed = before.world().spawn(life, old_code::Cursed{}), plain = before.world().spawn(life);
    EXPECT_THAT(load_bytes(after, bytes_of(before)),
                ElementsAre(R"(s.snap: warning: this game has no component "cursed", so that is left out)",
                            R"(s.snap: warning: this game has no field "life.luck", so that is left out)"));
    EXPECT_THAT(after.world().query<new_code::Vigour>().entities(), ElementsAre(cursed, plain));
    const auto& [max, current, stance, lives, home, shield, title] = after.world().get<new_code::Vigour>(plain);
    EXPECT_EQ(std::tuple(max, current, stance, lives, home, shield, title),
              std::tuple(40, 10, new_code::Stance::Bold, -3, Vec3(1, 2, 9), 200, "none"));

    const Scratch scratch;
    after.world().despawn(plain);
    EXPECT_TRUE(has_errors(load_snapshot(after, scratch.write("old.snap", bytes_of(before)), true)));
    EXPECT_FALSE(after.world().alive(plain));
}

TEST_F(Upgrade, AComponentMayChangeItsStorage) {
    const Entity entity = before.world().spawn(old_code::Dense{1}, old_code::Scattered{2});
    EXPECT_THAT(load_bytes(after, bytes_of(before)), ElementsAre());
    EXPECT_EQ(after.world().get<old_code::Scattered>(entity).value, 1);
    EXPECT_EQ(after.world().get<old_code::Dense>(entity).value, 2);
}

TEST_F(Upgrade, AValueThatTheNewTypeCannotTakeIsAnError) {
    before.world().spawn(Name{"Sound"}, life);
    const Entity entity = before.world().spawn(Name{"Hero"}, life);
    before.world().get<old_code::Life>(entity).shield = 256;
    EXPECT_THAT(load_bytes(after, bytes_of(before)),
                ElementsAre(HasSubstr(R"(error: entity "Hero", life.shield: expected)")));
    before.world().get<old_code::Life>(entity).stance = old_code::Stance::Lost;
    EXPECT_THAT(load_bytes(after, bytes_of(before)),
                ElementsAre(HasSubstr(R"(life.stance: the enum no longer has the value "Lost")")));

    App odd;
    odd.define_component([] {
        reflect::TypeBuilder type("life");
        type.field("percent", reflect::type_of<std::string>());
        return type.build();
    }());
    EXPECT_THAT(load_bytes(odd, bytes_of(before)),
                ElementsAre(HasSubstr("life.percent: it was a number and is now a text")));
    EXPECT_EQ(after.world().size() + odd.world().size(), 0);
}

TEST_F(Upgrade, ScenesFollowTheSameDeclarations) {
    const auto load = [&](const std::string& components) {
        const std::string text = R"({"entities": [{"components": {)" + components + "}}]}";
        return load_scene(after, JsonDocument::parse(text, "s").value());
    };
    const LoadResult old = load(R"("life": {"percent": 25, "top": 40})");
    ASSERT_THAT(old.diagnostics, testing::IsEmpty());
    EXPECT_EQ(after.world().get<new_code::Vigour>(old.entities[0]).current, 10);
    EXPECT_THAT(dump(after), testing::AllOf(HasSubstr("vigour"), testing::Not(HasSubstr("percent"))));
    EXPECT_THAT(load(R"("vigour": {"percent": "half"})").diagnostics.at(0).message,
                HasSubstr("vigour.percent: expected a number"));
    EXPECT_THAT(load(R"("life": {}, "vigour": {})").diagnostics.at(0).message, HasSubstr("give only one"));
}

} // namespace
