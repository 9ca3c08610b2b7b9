#include <orrery/scene/text_file.hpp>

#include <gmock/gmock.h>

namespace orrery {
namespace {

std::string text_or_error(std::string_view bytes, std::string_view declared = {}) {
    const auto decoded = decode_text(std::string(bytes), "f", declared);
    return decoded ? decoded->text : decoded.error().text();
}

TEST(TextFile, EachFormOfUnicodeGivesTheSameTextAndIsWrittenBackAsItWas) {
    using namespace std::string_view_literals;
    for (const std::string_view bytes : {
             "[é😀"sv,
             "\xEF\xBB\xBF[é😀"sv,
             "\xEF\xBB\xBF\xEF\xBB\xBF[é😀\x1A"sv,
             "[é😀\0"sv,
             "[\0\xE9\0\x3D\xD8\0\xDE"sv,
             "\xFF\xFE[\0\xE9\0\x3D\xD8\0\xDE\0\0"sv,
             "\0[\0\xE9\xD8\x3D\xDE\0"sv,
             "\xFE\xFF\0[\0\xE9\xD8\x3D\xDE\0"sv,
             "[\0\0\0\xE9\0\0\0\0\xF6\x01\0"sv,
             "\xFF\xFE\0\0[\0\0\0\xE9\0\0\0\0\xF6\x01\0"sv,
             "\0\0\0[\0\0\0\xE9\0\x01\xF6\0"sv,
             "\0\0\xFE\xFF\0\0\0[\0\0\0\xE9\0\x01\xF6\0"sv,
         }) {
        const DecodedText decoded = decode_text(std::string(bytes), "f").value();
        EXPECT_EQ(decoded.text, "[é😀");
        EXPECT_EQ(decoded.form.encode(decoded.text), bytes);
    }
}

TEST(TextFile, ALongTextIsConvertedWhole) {
    std::string text = "[";
    for (int i = 0; i < 20'000; ++i) text += "é船😀";
    EXPECT_TRUE(text_or_error(TextForm{"UTF-16BE"}.encode(text)) == text);
}

TEST(TextFile, TheZerosThatACrashLeavesAreNotTakenForTheEnd) {
    const std::string damaged = "x = 1" + std::string(100, '\0');
    EXPECT_EQ(text_or_error(damaged), damaged);
}

TEST(TextFile, WhatCannotBeDecodedIsRefusedAtItsPlace) {
    using namespace std::string_view_literals;
    EXPECT_EQ(text_or_error("\xFF\xFE[\0\n\0 \0\x3D\xD8]\0"sv), "f:2:2: error: the text is not valid UTF-16LE");
    EXPECT_EQ(text_or_error("\0[\0"sv), "f:1:2: error: the UTF-16BE ends in the middle of a character");
    EXPECT_EQ(text_or_error("\r\n\xE9\x81", "windows-1252"), "f:2:2: error: the text is not valid windows-1252");
    EXPECT_THAT(text_or_error("<a\x81>", "CP1252//IGNORE"), testing::HasSubstr("is unknown"));
}

} // namespace
} // namespace orrery
