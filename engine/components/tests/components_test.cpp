#include <orrery/app.hpp>
#include <orrery/components.hpp>
#include <orrery/reflect.hpp>

#include <glm/gtc/quaternion.hpp>
#include <gmock/gmock.h>

#include <random>

using namespace orrery;
using reflect::Value;
using List = Value::List;
using Members = Value::Members;

namespace {

template <class T>
std::optional<T> load(const Value& value) {
    T loaded;
    reflect::Decoder decoder;
    decoder.read(loaded, value);
    return decoder.problems.empty() ? std::optional(loaded) : std::nullopt;
}

float distance(Quat a, Quat b) {
    return std::min(glm::length(a - b), glm::length(a + b));
}

} // namespace

TEST(Transform, TwoNumbersLeaveZAtItsDefault) {
    const Transform loaded = load<Transform>(Members{{"position", List{1, 2}}, {"scale", List{3, 4}}}).value();
    EXPECT_EQ(loaded.position, Vec3(1, 2, 0));
    EXPECT_EQ(loaded.scale, Vec3(3, 4, 1));
    EXPECT_FALSE(load<Transform>(Members{{"position", List{1}}}));
    EXPECT_FALSE(load<Transform>(Members{{"scale", 2}}));
}

TEST(Transform, DegreesApplyAboutXThenYThenZ) {
    const Transform loaded = load<Transform>(Members{{"rotation_degrees", List{90, 0, 90}}}).value();
    EXPECT_LT(glm::distance(loaded.rotation * Vec3(0, 0, 1), Vec3(1, 0, 0)), 1e-6);
    EXPECT_EQ(reflect::Encoder().write(loaded)["rotation_degrees"], Value(List{90, 0, 90}));
}

TEST(Transform, DegreesGiveTheRotationBackEvenWhereTwoAxesCoincide) {
    std::mt19937 random(3); // NOLINT(bugprone-random-generator-seed): a failure must repeat
    const auto angle = [&] {
        return random() % 2 ? static_cast<float>(random() % 8) * 45 : static_cast<float>(random() % 3600) / 10;
    };
    for (int i = 0; i < 5000; ++i) {
        const Quat rotation = rotation_from_degrees({angle(), angle(), angle()});
        ASSERT_LT(distance(rotation_from_degrees(rotation_to_degrees(rotation)), rotation), 1e-5);
    }
}

TEST(Transform, BothRotationsMayBeGivenOnlyIfTheyAgree) {
    const Transform turned{.rotation = rotation_from_degrees({10, 20, 30})};
    EXPECT_EQ(load<Transform>(reflect::Encoder().write(turned)).value().rotation, turned.rotation);
    EXPECT_FALSE(load<Transform>(Members{{"rotation", 0}, {"rotation_degrees", List{0, 90, 0}}}));
}

TEST(Tags, AreWrittenAsAPlainList) {
    const Tags tags = load<Tags>(List{"enemy", "boss"}).value();
    EXPECT_TRUE(tags.contains("boss"));
    EXPECT_FALSE(tags.contains("bos"));
    EXPECT_EQ(reflect::Encoder().write(tags), Value(List{"enemy", "boss"}));
}

TEST(Color, IsLinearNumbersOrSrgbHex) {
    EXPECT_EQ(reflect::Encoder().write(load<Color>(List{0.5, 0, 0}).value()), Value(List{0.5, 0, 0, 1}));
    const Color hex = load<Color>("#FF800080").value();
    EXPECT_EQ(hex.r, 1);
    EXPECT_NEAR(hex.g, 0.21586, 1e-5);
    EXPECT_NEAR(hex.a, 0.50196, 1e-5);
    EXPECT_EQ(load<Color>("#0f0").value().g, 1);
    EXPECT_FALSE(load<Color>("#ff80zz"));
    EXPECT_FALSE(load<Color>(List{1, 1}));
}
