#include <orrery/reflect.hpp>
#include <orrery/reflect/variant.hpp>

#include <gmock/gmock.h>

using namespace orrery::reflect;

namespace {

struct Walk {
    static constexpr std::string_view tag = "Walk";
    float speed = 1;
    float stride = 2;
};

struct Fly {
    static constexpr std::string_view tag = "Fly";
    float speed = 1;
    float height = 2;
};

struct Animal {
    std::variant<Walk, Fly> gait;
};

Value gait(Value value) {
    return Value::Members{{"gait", std::move(value)}};
}

TEST(Variants, ReadAndWriteAsAnObjectOfOneKey) {
    Animal animal;
    Decoder decoder;
    decoder.read(animal, gait(Value::Members{{"fly", Value::Members{{"height", 7}}}}));
    EXPECT_TRUE(decoder.problems.empty());
    EXPECT_EQ(Encoder().write(animal), gait(Value::Members{{"Fly", Value::Members{{"speed", 1}, {"height", 7}}}}));
}

TEST(Variants, KeepWhatIsNotGivenOnlyWhileTheyHoldTheSame) {
    Animal animal{Walk{5, 6}};
    Decoder decoder;
    decoder.read(animal, gait(Value::Members{{"Walk", Value::Members{{"stride", 7}}}}));
    EXPECT_EQ(std::get<Walk>(animal.gait).speed, 5);
    decoder.read(animal, gait("Fly"));
    EXPECT_EQ(std::get<Fly>(animal.gait).speed, 1);
}

TEST(Variants, AWrongTagListsTheRightOnes) {
    Animal animal;
    Decoder decoder;
    decoder.read(animal, gait(Value::Members{{"Swim", Value::object()}}));
    ASSERT_EQ(decoder.problems.size(), 1U);
    EXPECT_EQ(decoder.problems[0].path + ": " + decoder.problems[0].message,
              R"(gait: expected Walk or Fly, found "Swim")");
}

TEST(Variants, TheHashTellsWhichIsHeldAndItsValues) {
    EXPECT_EQ(hash(Animal{Fly{}}), hash(Animal{Fly{}}));
    EXPECT_NE(hash(Animal{Walk{}}), hash(Animal{Fly{}}));
    EXPECT_NE(hash(Animal{Fly{2}}), hash(Animal{Fly{}}));
}

} // namespace
