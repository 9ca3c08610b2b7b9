#include "samples.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <random>

using namespace orrery::reflect;
using namespace samples;
using testing::ElementsAre;

namespace {

std::vector<std::string> lines(const std::vector<Problem>& problems) {
    std::vector<std::string> out;
    out.reserve(problems.size());
    for (const Problem& problem : problems) out.push_back(problem.path + ": " + problem.message);
    return out;
}

template <class T>
std::vector<std::string> problems_of(const Value& value) {
    T target{};
    Decoder decoder;
    decoder.read(target, value);
    return lines(decoder.problems);
}

struct Spin {
    float x = 0, y = 0, z = 0, w = 1;
};

struct Keeper {
    Health health;
    UnknownKeys kept;
    static void describe(Describe<Keeper>& type) { type.field(&Keeper::kept).keeps_unknown_keys(); }
};

struct Colour {
    int grey = 0;
    static void describe(Describe<Colour>& type) {
        type.load([](Colour& self, const Value& value, Decoder& decoder) {
            if (value == "white")
                self.grey = 255;
            else
                decoder.read(self.grey, value);
        });
        type.dump([](const Colour& self, Encoder&) { return self.grey == 255 ? Value("white") : Value(self.grey); });
    }
};

} // namespace

template <>
struct orrery::reflect::Reflect<Spin> {
    static Type make() { return packed_type<Spin, float>(Kind::Quaternion); }
};

TEST(Codec, EveryKindSurvivesARoundTrip) {
    const Everything original{false,    -128,   ~0ULL,     0.1,  "Zoë",           Mode::Back,      {1, 2},
                              {{3, 4}}, {7, 8}, {9, 8, 7}, 2.5F, {{"b", {5, 6}}}, list({1, "two"})};
    Everything loaded;
    Decoder decoder;
    decoder.read(loaded, Encoder(Purpose::Save).write(original));
    EXPECT_THAT(lines(decoder.problems), ElementsAre());
    EXPECT_EQ(hash(loaded), hash(original));
    EXPECT_EQ(loaded.huge, ~0ULL);
    EXPECT_EQ(loaded.raw[2], 7);
    EXPECT_EQ(loaded.by_name.at("b").max, 6);
}

TEST(Codec, MissingAndNullFieldsKeepTheirDefaultsAndEnumsMatchInAnyCase) {
    Everything loaded;
    Decoder().read(loaded, object({{"label", {}}, {"mode", "rUN"}, {"tiny", 4.0}, {"health", object({{"max", 5}})}}));
    EXPECT_EQ(loaded.label, "none");
    EXPECT_EQ(loaded.mode, Mode::Run);
    EXPECT_EQ(loaded.tiny, 4);
    EXPECT_EQ(loaded.health.current, 100);
}

TEST(Codec, EveryErrorHasItsPathAndWhatWasExpected) {
    EXPECT_THAT(problems_of<Everything>(object({{"flag", 1},
                                                {"tiny", 128},
                                                {"huge", 1.5},
                                                {"precise", NAN},
                                                {"mode", "Swim"},
                                                {"party", list({{}, object({{"max", "lots"}, {"current", 1e39}})})},
                                                {"pair", list({1})}})),
                ElementsAre("flag: expected true or false, found 1",
                            "tiny: expected a whole number from -128 to 127, found 128",
                            "huge: expected a whole number, found 1.5", "precise: expected a finite number, found NaN",
                            R"(mode: expected one of "Back", "Walk", "Run", "Fly", found the text "Swim")",
                            R"(party[1].max: expected a number, found the text "lots")",
                            "party[1].current: expected a number in a 32-bit float's range of 3.4e38, found 1e+39",
                            "pair: expected a list of 2, found a list of 1"));
    EXPECT_THAT(problems_of<unsigned>(-1), ElementsAre(": expected a whole number from 0 to 4294967295, found -1"));
}

TEST(Codec, ARangeIncludesItsEndsAsFloats) {
    EXPECT_THAT(problems_of<Engine>(object({{"gas", 0.1}})), ElementsAre());
    EXPECT_THAT(problems_of<Engine>(object({{"throttle", 0.2}})),
                ElementsAre("throttle: expected a number from 0 to 0.1, found 0.2"));
}

TEST(Codec, RolesDecideWhatIsDumpedSavedAndHashed) {
    const Engine worn{0.1F, 2, 9, "cached"};
    EXPECT_EQ(Encoder().write(worn), object({{"throttle", 0.1}, {"revs", 2}, {"rpm", 120}}));
    EXPECT_EQ(Encoder(Purpose::Save).write(worn), object({{"throttle", 0.1}, {"revs", 2}, {"wear", 9}}));
    EXPECT_EQ(Encoder(Purpose::Save).write(Engine{}).find("wear"), nullptr);
    EXPECT_EQ(hash(worn), hash(Engine{0.1F, 2, 9, nullptr}));
    EXPECT_NE(hash(worn), hash(Engine{0.1F, 2, 8, nullptr}));

    Engine loaded;
    Decoder().read(loaded, object({{"rpm", 180}}));
    EXPECT_EQ(loaded.revs, 3);
}

TEST(Codec, HooksGiveATypeAShapeOfItsOwn) {
    std::vector<Colour> colours;
    Decoder().read(colours, list({"white", 3}));
    EXPECT_EQ(colours[0].grey, 255);
    EXPECT_EQ(Encoder().write(colours), list({"white", 3}));
}

TEST(Codec, AQuaternionIsNormalisedOrGivenAsAnAngle) {
    Spin spin;
    Decoder().read(spin, list({0, 3, 0, 4}));
    EXPECT_FLOAT_EQ(spin.y, 0.6F);
    Decoder().read(spin, M_PI);
    EXPECT_FLOAT_EQ(spin.z, 1);
    EXPECT_EQ(spin.y, 0);
    EXPECT_EQ(problems_of<Spin>(list({0, 0, 0, 0})).size(), 1U);
}

TEST(Codec, UnknownKeysWarnOnceAndGoBackWhereTheyWere) {
    Everything loaded;
    Decoder decoder;
    decoder.read(loaded, object({{"lable", "x"}, {"party", list({object({{"mx", 1}}), object({{"mx", 2}})})}}));
    EXPECT_FALSE(decoder.failed());
    EXPECT_THAT(lines(decoder.problems),
                ElementsAre(R"(: unknown field "lable" (did you mean "label"?); it is kept)",
                            R"(party[0]: unknown field "mx" (did you mean "max"?); it is kept)"));
    Value saved = Encoder().write(loaded);
    restore(decoder.unknown, saved);
    EXPECT_EQ(saved["lable"], "x");
    EXPECT_EQ(saved["party"].items()[1]["mx"], 2);

    loaded.party.pop_back();
    saved = Encoder().write(loaded);
    restore(decoder.unknown, saved);
    EXPECT_EQ(saved["party"].items().size(), 1U);
}

TEST(Codec, AStructCanKeepItsOwnUnknownKeys) {
    std::vector<Keeper> loaded;
    Decoder decoder;
    const Value given = list({object({{"health", object({{"current", 1}, {"max", 2}, {"regen", 3}})}, {"kept", 4}})});
    decoder.read(loaded, given);
    EXPECT_TRUE(decoder.unknown.empty());
    EXPECT_EQ(Encoder(Purpose::Save).write(loaded), given);
}

TEST(Codec, SavingNamesWhatWouldNotLoadAgain) {
    Everything broken;
    broken.mode = static_cast<Mode>(9);
    broken.party = {{1, INFINITY}};
    Encoder encoder(Purpose::Save);
    encoder.write(broken);
    EXPECT_THAT(lines(encoder.problems), ElementsAre(R"(mode: the value 9 of "samples::Mode" has no name)",
                                                     "party[0].max: expected a finite number, found Infinity"));
}

TEST(Codec, AnInfiniteDefaultIsSavedByLeavingItOut) {
    struct Reach {
        float most = INFINITY;
    };
    Encoder encoder(Purpose::Save);
    EXPECT_EQ(encoder.write(Reach{}), Value::object());
    EXPECT_TRUE(encoder.problems.empty());
}

TEST(Codec, FloatsKeepEveryBit) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a failure must repeat
    std::vector<float> numbers{7.038531e-26F, -0.0F, std::numeric_limits<float>::max(), 1e-45F};
    while (numbers.size() < 20'000)
        if (const auto number = std::bit_cast<float>(static_cast<std::uint32_t>(random())); std::isfinite(number))
            numbers.push_back(number);
    std::vector<float> loaded;
    Decoder().read(loaded, Encoder().write(numbers));
    EXPECT_EQ(hash(loaded), hash(numbers));
}

TEST(Hash, IgnoresPaddingAndAMapsOrder) {
    struct Padded {
        char a;
        double b;
    } clean, dirty;
    std::memset(&clean, 0, sizeof clean);
    std::memset(&dirty, 0xFF, sizeof dirty);
    clean.a = dirty.a = 1;
    clean.b = dirty.b = 2;
    EXPECT_EQ(hash(clean), hash(dirty));

    std::unordered_map<std::string, int> forwards, backwards(1000);
    for (int i = 0; i < 50; ++i) {
        forwards[std::to_string(i)] = i;
        backwards[std::to_string(49 - i)] = 49 - i;
    }
    EXPECT_EQ(hash(forwards), hash(backwards));
}

TEST(Hash, SeesSignedZeroAndWhereStringsEnd) {
    EXPECT_NE(hash(0.0F), hash(-0.0F));
    EXPECT_NE(hash(std::vector<std::string>{"ab", "c"}), hash(std::vector<std::string>{"a", "bc"}));
    EXPECT_NE(hash(std::optional<int>()), hash(std::optional<int>(0)));
    EXPECT_NE(hash(Value(~0ULL)), hash(Value(~0ULL - 1)));
}

TEST(Value, KeepsTheOrderOfKeysAndCanTakeItsOwnChild) {
    Value value = object({{"z", 1}, {"a", list({2})}});
    value.set("z", 3);
    value.set("m", 4);
    EXPECT_EQ(value, object({{"z", 3.0}, {"a", list({2})}, {"m", 4}}));
    value = value["a"];
    EXPECT_EQ(value, list({2}));
    EXPECT_THROW((void)value.string(), std::logic_error);
}

TEST(Text, SuggestsOnlyNamesThatResemble) {
    const std::string_view known[] = {"transform", "velocity", "timer", "position"};
    EXPECT_EQ(nearest_name("velocty", known), "velocity");
    EXPECT_EQ(nearest_name("TIMRE", known), "timer");
    EXPECT_EQ(nearest_name("pos", known), "position");
    EXPECT_EQ(nearest_name("sprite", known), "");
}

TEST(Text, ControlCharactersCannotReachATerminal) {
    EXPECT_EQ(printable("a\x1b[2J\n\xC2\x9B\xFF船"), "a\\x1b[2J\\n\\xc2\\x9b\\xff船");
    EXPECT_EQ(quote(std::string(1000, 'x')), '"' + std::string(80, 'x') + "...\"");
}
