#include "log_lines.hpp"
#include "text/built_in_fonts.hpp"
#include "text/text_quads.hpp"

#include <gmock/gmock.h>

#include <random>

namespace orrery::render {
namespace {

constexpr Rect screen{{-640, -360}, {640, 360}};

std::size_t count_quads(TextQuads& texts, const PacketText& text) {
    std::vector<Quad> quads;
    texts.append(text, 1, screen, 0, quads);
    return quads.size();
}

TEST(GlyphCache, StaysSmallWhileTextsAndSizesChangeInEveryFrame) {
    const LogLines logged;
    TextQuads texts;
    for (int frame = 0; frame < 1500; ++frame) {
        texts.begin_frame();
        const float size = 10 + static_cast<float>(frame) / 8;
        ASSERT_GE(count_quads(texts, {.text = std::to_string(10'000 + frame * 37), .size = size}), 5U);
    }
    EXPECT_LE(texts.pages().size(), 6U);
    EXPECT_THAT(logged.lines, ::testing::IsEmpty());
}

TEST(GlyphCache, ASteadyTextIsDrawnIntoItOnce) {
    TextQuads texts;
    const PacketText text{.text = "[wave]Orrery[/wave]", .rich = true, .outline = {.width = 2}};
    count_quads(texts, text);
    const std::uint64_t version = texts.pages()[0].version;
    for (int frame = 0; frame < 100; ++frame) {
        texts.begin_frame();
        std::vector<Quad> quads;
        texts.append(text, 1, screen, frame / 60.0, quads);
    }
    EXPECT_EQ(texts.pages()[0].version, version);
}

TEST(GlyphCache, ALongOrHugeTextCostsOnlyWhatIsInView) {
    TextQuads texts;
    std::string book;
    for (int line = 0; line < 20'000; ++line) book += "one line\n";
    EXPECT_THAT(count_quads(texts, {.text = book}), ::testing::AllOf(::testing::Ge(19U * 7), ::testing::Le(21U * 7)));
    const PacketText huge{.text = "I",
                          .size = max_font_size,
                          .align = TextAlign::Center,
                          .vertical_align = VerticalAlign::Middle,
                          .outline = {.width = 1000}};
    EXPECT_GT(count_quads(texts, huge), 0U);
    EXPECT_EQ(texts.pages().size(), 1U);
}

TEST(GlyphCache, AnyBytesGiveFiniteQuads) {
    constexpr std::string_view pieces[] = {"[b]",    "[/b]",   "[wave]", "[/wave]", "[color=red]", "[/color]", "[",
                                           "]",      " ",      "\t",     "\n",      "\r",          "a",        "-",
                                           "\u0644", "\u0627", "\u0301", "\u200D",  "\u05D0",      "\u8A9E",   "(",
                                           "\xFF",   "\xE2",   "\x80",   "1",       {"\0", 1}};
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
    TextQuads texts;
    std::vector<Quad> quads;
    for (int round = 0; round < 2000; ++round) {
        PacketText text{.wrap_width = static_cast<float>(random() % 60), .rich = round % 4 != 0};
        for (auto left = random() % 24; left > 0; --left) text.text += pieces[random() % std::size(pieces)];
        texts.append(text, 1, screen, 0, quads);
    }
    EXPECT_GT(quads.size(), 10'000U);
    EXPECT_TRUE(std::ranges::all_of(
        quads, [](const Quad& quad) { return screen.overlaps({quad.corner - 40.F, quad.corner + 40.F}); }));
}

TEST(GlyphCache, AFontThatIsCutAnywhereIsRefusedAndADamagedOneDrawsWhatItCan) {
    const std::string whole(overlay_font());
    for (std::size_t length = 0; length < whole.size() - 4; length += length < 400 ? 1 : 997) {
        const auto font = Font::decode(whole.substr(0, length), "cut.ttf");
        ASSERT_FALSE(font) << length;
        EXPECT_THAT(font.error().text(), ::testing::HasSubstr("cut.ttf"));
    }
    const LogLines logged;
    std::mt19937 random(2); // NOLINT(bugprone-random-generator-seed)
    std::size_t quads = 0;
    TextQuads texts;
    for (int round = 0; round < 40; ++round) {
        std::string bytes = whole;
        for (int i = 0; i < 60; ++i) bytes[random() % bytes.size()] = static_cast<char>(random());
        if (auto font = Font::decode(std::move(bytes), "worn.ttf"))
            quads += count_quads(texts, {.text = "Quick fox", .font = std::make_shared<Font>(std::move(*font))});
    }
    EXPECT_GT(quads, 40U);
}

} // namespace
} // namespace orrery::render
