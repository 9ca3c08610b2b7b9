#include "scene_picture.hpp"
#include "text/built_in_fonts.hpp"

#include <orrery/app/scoped_sink.hpp>

namespace orrery::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;

int width(const Picture& picture) {
    return ink(picture).z - ink(picture).x;
}
int height(const Picture& picture) {
    return ink(picture).w - ink(picture).y;
}

class Texts : public SceneTest {
protected:
    /// Centred on the screen, unless the fields say otherwise.
    static std::string text(const std::string& content, std::string fields = "", const std::string& more = "") {
        if (!fields.contains(R"("align")")) fields += R"("align": "center", )";
        if (!fields.contains("vertical_align")) fields += R"("vertical_align": "middle", )";
        if (!fields.contains("font_s")) fields += R"("font_size": 40, )";
        return entity(more + R"("text": {)" + fields + R"("text": ")" + content + R"("})");
    }
    Picture write(const std::string& content, const std::string& fields = "", const std::string& more = "") {
        Picture picture = show(text(content, fields, more));
        EXPECT_GT(ink(picture).z, 0) << "nothing shows of " << content;
        return picture;
    }
    Picture write_rich(const std::string& content) { return write(content, R"("rich": true, "font_size": 24, )"); }
    Picture write_plain(const std::string& content) { return write(content, R"("font_size": 24, )"); }
    Picture after_a_frame(double dt = 1.0 / 60) {
        world().progress(dt);
        return look();
    }
    Text& loaded_text() { return world().get<Text>(loaded.at(0)); }
};

TEST_F(Texts, ALetterHasItsShapeSizeAndColour) {
    const Picture picture = write("L", R"("font_size": 80, "color": "#0f0", )");
    const glm::ivec4 box = ink(picture, green);
    EXPECT_NEAR(box.w - box.y, 0.729 * 80, 1) << "the font's height of capitals";
    EXPECT_EQ(picture.at(box.x + 2, box.y + 2), green);
    EXPECT_EQ(picture.at(box.z - 3, box.w - 2), green);
    EXPECT_EQ(picture.at(box.z - 3, box.y + 2), black);
    EXPECT_EQ(write("L", R"("font_scale": 5, "color": "#0f0", )").pixels_unlike(picture, 0), 0);
    EXPECT_EQ(write("L", R"("font_size": 0, "font_scale": 5, "color": "#0f0", )").pixels_unlike(picture, 0), 0);
    EXPECT_EQ(ink(show(text("L", R"("visible": false, )"))).z, 0);
}

TEST_F(Texts, AlignmentPutsThatPointAtTheEntity) {
    const glm::ivec4 left = ink(write("HH", R"("align": "left", "vertical_align": "top", )"));
    EXPECT_NEAR(left.x, 100 + 3, 1);
    EXPECT_NEAR(left.y, 50 + 8, 1);
    const glm::ivec4 right = ink(write("HH", R"("align": "Right", "vertical_align": "bottom", )"));
    EXPECT_NEAR(right.z, 100 - 3, 1);
    EXPECT_NEAR(right.w, 50 - 9, 1);
    const glm::ivec4 middle = ink(write("HH"));
    EXPECT_NEAR(middle.x + middle.z, 200, 2);
    EXPECT_NEAR(middle.y + middle.w, 100, 3);
}

TEST_F(Texts, LinesWrapAtSpacesAndWithinAWordThatIsTooLong) {
    const std::string small = R"("font_size": 20, )", narrow = small + R"("wrap_width": 110, )";
    EXPECT_EQ(write("warm wind  over water", narrow).pixels_unlike(write("warm wind\\nover water", small), 0), 0);
    EXPECT_EQ(write("MMMMMMMM", narrow).pixels_unlike(write("MMMMMM\\r\\nMM", small), 0), 0);
    EXPECT_EQ(write("ab", small + R"("wrap_width": 0.01, )").pixels_unlike(write("a\\nb", small), 0), 0);
}

TEST_F(Texts, ItTakesItsPlaceAmongSprites) {
    const auto sprite = [](const std::string& fields) {
        return entity(R"("sprite": {"size": [200, 100], "color": "#f00", )" + fields + "}");
    };
    const std::string letter = text("H", R"("z_order": 2, )");
    EXPECT_GT(show(letter + "," + sprite(R"("z_order": 1)")).count(white), 100);
    EXPECT_EQ(show(sprite(R"("z_order": 3)") + "," + letter).count(red), 200 * 100);
    const auto sorted = [&](int y) {
        const std::string place = std::format(R"("transform": {{"position": [0, {}]}}, )", y);
        return show(text("H", R"("y_sort": true, )", place) + "," + sprite(R"("y_sort": true)")).count(white);
    };
    EXPECT_GT(sorted(-1), 100);
    EXPECT_EQ(sorted(1), 0);
}

TEST_F(Texts, ItIsLitUnlessUnlit) {
    const std::string dusk = "," + entity(R"("ambient_light": {"color": [1, 0, 0], "intensity": 1})");
    EXPECT_GT(show(text("H") + dusk).count(red, 1), 100);
    EXPECT_GT(show(text("H", "", R"("unlit": {}, )") + dusk).count(white), 100);
}

TEST_F(Texts, TheColourTagTintsWhatIsInsideAndNests) {
    const Picture picture = write_rich("H[color=#f00]H[COLOR=blue]H[/color]H[/color]H");
    EXPECT_EQ(ink(picture), ink(write_plain("HHHHH")));
    const glm::ivec4 outer = ink(picture, white), middle = ink(picture, red), inner = ink(picture, blue);
    EXPECT_TRUE(outer.x < middle.x && middle.x < inner.x && inner.x < inner.z && inner.z < middle.z &&
                middle.z < outer.z);
    EXPECT_GT(write_rich("[color=gold]H[/color]").count(Rgb{255, 215, 0}, 1), 20);
}

TEST_F(Texts, TheBoldTagThickens) {
    const Picture bold = write_rich("[b]HH[/b]");
    EXPECT_GT(bold.count(white, 40), write_plain("HH").count(white, 40) * 5 / 4);
    EXPECT_EQ(write("HH", R"("bold": true, "font_size": 24, )").pixels_unlike(bold, 0), 0);
}

TEST_F(Texts, TheWaveTagMovesLettersWithTheGamesTime) {
    const Picture still = write_plain("HHHHHHHH"), first = write_rich("[wave]HHHHHHHH[/wave]");
    EXPECT_NEAR(height(first), height(still) + 7, 1);
    EXPECT_EQ(width(first), width(still));
    EXPECT_GT(after_a_frame(0.25).pixels_unlike(first, 100), 100);
    for (int i = 0; i < 3; ++i) world().progress(0.25);
    EXPECT_EQ(look().pixels_unlike(first, 0), 0);
}

TEST_F(Texts, TagsStayTextUnlessRichAndSoDoesWhatIsNoTag) {
    EXPECT_GT(width(write_plain("[b]x[/b]")), 80);
    for (const std::string content : {"[b]x", "x[/b]", "[H/Esc] [", "[i]x[/i]", "[color=no]x", "[]", "[color=#12]x"})
        EXPECT_EQ(write_rich(content).pixels_unlike(write_plain(content), 0), 0) << content;
    EXPECT_EQ(write_rich(escape_markup("[b]x[/b] [[")).pixels_unlike(write_plain("[b]x[/b] [["), 0), 0);
}

TEST_F(Texts, AnOutlineLiesAroundAndUnderEveryGlyph) {
    const Picture bare = write("HIH"), outlined = write("HIH", R"("outline": {"width": 6, "color": "#f00"}, )");
    const glm::ivec4 growth = ink(outlined) - ink(bare);
    for (int side = 0; side < 4; ++side) EXPECT_NEAR(growth[side], side < 2 ? -6 : 6, 1);
    EXPECT_EQ(outlined.count(white), bare.count(white));
    EXPECT_EQ(outlined.at(ink(bare).x - 3, 50), red);
}

TEST_F(Texts, AnAccentSitsOnItsLetter) {
    const Picture composed = write("\u00E9");
    EXPECT_GT(height(composed), height(write("e")) + 5);
    EXPECT_EQ(write("e\u0301").pixels_unlike(composed, 0), 0);
    EXPECT_EQ(width(write("m\u0308")), width(write("m"))) << "there is no one character for this";
}

TEST_F(Texts, ArabicJoinsAndRunsFromRightToLeft) {
    // The second has the joined forms, from left to right, with the direction overridden.
    const Picture word = write("\u0633\u0644\u0627\u0645");
    EXPECT_EQ(ink(word), ink(write(R"(\u202D\uFEE1\uFEFC\uFEB3\u202C)")));
    const Picture tinted = write_rich("a [color=red]\u0627[/color] [color=blue]\u0627[/color]");
    const auto where = [&](auto matches) { return bounds_of(tinted, matches).x; };
    EXPECT_LT(where([](Rgb pixel) { return pixel.b > pixel.r; }), where([](Rgb pixel) { return pixel.r > pixel.b; }));
}

TEST_F(Texts, ItIsAsSharpZoomedOrScaledAsAtThatSize) {
    const Picture large = write("Rg", R"("font_size": 80, )");
    const std::string camera = entity(R"("camera": {"zoom": 10, "viewport_width": 200, "viewport_height": 100})");
    EXPECT_EQ(show(text("Rg", R"("font_size": 8, )") + "," + camera).pixels_unlike(large, 2), 0);
    EXPECT_EQ(write("Rg", R"("font_size": 8, )", R"("transform": {"scale": [10, 10]}, )").pixels_unlike(large, 2), 0);

    const Picture edge = write("I", R"("font_size": 1000, )");
    EXPECT_NEAR(edge.count(white), 98 * 100, 200);
    EXPECT_LE(200 * 100 - edge.count(white) - edge.count(black), 2 * 100);
}

TEST_F(Texts, ItTurnsAndScalesWithItsEntityAndItsParent) {
    const std::string from_origin = R"("align": "left", "font_size": 20, )";
    const glm::ivec4 level = ink(write("HH", from_origin));
    const glm::ivec4 turned = ink(write("HH", from_origin, R"("transform": {"rotation": 1.5707964}, )"));
    EXPECT_EQ(turned, glm::ivec4(level.y + 50, 150 - level.z, level.w + 50, 150 - level.x));
    const Picture leaning = write("HHHH", from_origin, R"("transform": {"rotation": 0.5}, )");
    EXPECT_LT(ink(leaning).y, 50 - 25);
    EXPECT_GT(leaning.count(white, 30), 60);

    const Picture wide = show(entity(R"("transform": {"position": [-20, 0], "scale": [-2, 1]})", R"("name": "A", )") +
                              R"(, {"parent": "A", )" + text("HH", from_origin).substr(1));
    EXPECT_NEAR(ink(wide).x, 80 - 2 * (level.z - 100), 2);
    EXPECT_EQ(height(wide), level.w - level.y);
}

TEST_F(Texts, OneThatStartsFarOutOfViewIsStillDrawnWhereItReachesIn) {
    const std::string left = R"("align": "left", )", far = R"("transform": {"position": [-3000, 0]}, )";
    EXPECT_EQ(width(write(std::string(200, '_'), left, far)), 200);
    show(text("H", left, far));
    EXPECT_TRUE(packet.flat.views.back().list.texts().empty());
}

TEST_F(Texts, AFontFileIsUsedAndWhatItLacksIsBorrowed) {
    folder.write("fonts/mono.ttf", render::overlay_font());
    const std::string mono = R"("font_id": "fonts\\mono.ttf", )";
    EXPECT_EQ(width(write("|iii|", mono)), width(write("|MMM|", mono)));
    EXPECT_LT(width(write("|iii|")), width(write("|MMM|")) - 50);
    EXPECT_EQ(width(write("\u0633\u0644\u0627\u0645", mono)), width(write("\u0633\u0644\u0627\u0645")));
    EXPECT_EQ(write("Ag", R"("font_id": "default", )").pixels_unlike(write("Ag"), 0), 0);
}

TEST_F(Texts, AFontIsReadOnceAndFreedWithItsLastText) {
    folder.write("mono.ttf", render::overlay_font());
    load(text("a", R"("font_id": "mono.ttf", )"));
    const std::weak_ptr<const Font> font = world().resource<FramePacket>().flat.views.back().list.texts()[0].font;
    loaded_text().visible = false;
    for (int frame = 0; frame < 3; ++frame) world().progress();
    EXPECT_FALSE(font.expired());
    world().despawn(loaded[0]);
    for (int frame = 0; frame < 3; ++frame) world().progress();
    EXPECT_TRUE(font.expired());
}

TEST_F(Texts, AMissingFontIsAWarningAndAnUnreadableOneAnErrorThatNamesIt) {
    const Picture built_in = write("Ag");
    folder.write("cut.ttf", render::overlay_font().substr(0, 5000));
    folder.write("words.ttf", "This is no font at all.");
    for (const auto& [file, level, cause] : {std::tuple("absent.ttf", log::Level::Warning, "there is no font"),
                                             std::tuple("cut.ttf", log::Level::Error, "at byte"),
                                             std::tuple("words.ttf", log::Level::Error, "at byte 0")}) {
        std::vector<std::pair<log::Level, std::string>> told;
        const log::ScopedSink sink([&](log::Level how, std::string_view line) { told.emplace_back(how, line); });
        load(text("Ag", std::format(R"("font_id": "{}", )", file)));
        world().progress();
        const Picture picture = after_a_frame();
        EXPECT_EQ(picture.pixels_unlike(built_in, 0), 0);
        EXPECT_THAT(told, ElementsAre(::testing::Pair(level, AllOf(HasSubstr(file), HasSubstr(cause)))));
    }
}

TEST_F(Texts, BytesThatAreNotUtf8ShowAsMarksAndHideNothing) {
    const Picture marked = write_rich("\uFFFDx[b]\uFFFD[/b]\uFFFD\uFFFD");
    loaded_text().text = "\xE2\x82x[b]\xF0[/b]\xED\xA0\x80\xC0\x80";
    EXPECT_EQ(after_a_frame().pixels_unlike(marked, 0), 0);
}

TEST_F(Texts, ANumberThatIsNotFiniteGetsOneWarning) {
    load(text("H"));
    loaded_text().font_size = std::numeric_limits<float>::infinity();
    const LogLines logged;
    world().progress();
    EXPECT_EQ(ink(after_a_frame()).z, 0);
    EXPECT_THAT(logged.lines, ElementsAre(HasSubstr("text.font_size is not finite")));
}

} // namespace
} // namespace orrery::testing
