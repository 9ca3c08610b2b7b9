#include <orrery/components/material.hpp>
#include <orrery/reflect.hpp>

#include <gmock/gmock.h>

namespace orrery {
namespace {

using reflect::Value;
using testing::HasSubstr;

Value typed(const std::string& type, Value value) {
    return Value::Members{{type, std::move(value)}};
}

Uniform read(const Value& value) {
    Uniform uniform;
    reflect::Decoder decoder;
    decoder.read(uniform, value);
    EXPECT_TRUE(decoder.problems.empty());
    return uniform;
}

std::string refusal(const Value& value) {
    Uniform uniform;
    reflect::Decoder decoder;
    decoder.read(uniform, value);
    return decoder.failed() ? decoder.problems[0].message : "";
}

TEST(Uniforms, OfEachTypeAreSavedAsTheyWereRead) {
    const std::pair<Value, Uniform> all[] = {
        {typed("Float", 0.1), 0.1F},
        {typed("Vec2", Value::List{1, 2}), Vec2(1, 2)},
        {typed("Vec3", Value::List{1, 2, 3}), Vec3(1, 2, 3)},
        {typed("Vec4", Value::List{1, 2, 3, 4}), Vec4(1, 2, 3, 4)},
        {typed("Color", Value::List{1, 0.5, 0, 0.25}), Color{1, 0.5, 0, 0.25}},
        {typed("Texture", "mask.png"), Uniform::texture("mask.png")},
    };
    for (const auto& [written, uniform] : all) {
        EXPECT_TRUE(read(written) == uniform) << uniform.type_name();
        EXPECT_TRUE(reflect::Encoder(reflect::Purpose::Save).write(uniform) == written) << uniform.type_name();
    }
}

TEST(Uniforms, MayBeWrittenShort) {
    EXPECT_TRUE(read(2) == Uniform(2.F));
    EXPECT_TRUE(read(Value::List{1, 2, 3}) == Uniform(Vec3(1, 2, 3)));
    EXPECT_TRUE(read("#f00") == Uniform(Color{1, 0, 0}));
    EXPECT_TRUE(read(typed("int", 3)) == Uniform(3.F));
    EXPECT_TRUE(read(typed("Bool", true)) == Uniform(1.F));
}

TEST(Uniforms, OfAWrongTypeOrShapeAreErrors) {
    EXPECT_THAT(refusal(typed("Flaot", 1)), HasSubstr("did you mean \"Float\""));
    EXPECT_THAT(refusal(typed("Vec2", 1)), HasSubstr("a list of 2 numbers"));
    EXPECT_THAT(refusal(Value::List{1, 2, 3, 4, 5}), HasSubstr("2 to 4 numbers"));
    EXPECT_THAT(refusal(Value::Members{{"Float", 1}, {"Int", 1}}), HasSubstr("one typed value"));
}

} // namespace
} // namespace orrery
