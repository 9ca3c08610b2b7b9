#include "scene_picture.hpp"

namespace orrery::testing {
namespace {

class OverlayText : public PictureTest {
protected:
    Picture write(const std::string& text) {
        packet.texts = {{.text = text, .position = {4, 4}}};
        return take();
    }
};

TEST_F(OverlayText, ALetterHasItsShapeAndColourOverTheModels) {
    add_unlit(square(), {place({}, Vec3(9)), {0, 0, 0}});
    packet.texts = {{.text = "L", .position = {10, 10}, .size = 60, .color = {0, 1, 0}}};
    const Picture picture = take();
    const glm::ivec4 box = ink(picture);
    EXPECT_NEAR(box.w - box.y, 38, 2);
    EXPECT_EQ(picture.at(box.x + 2, box.y + 2), green);
    EXPECT_EQ(picture.at(box.z - 3, box.w - 2), green);
    EXPECT_EQ(picture.at(box.z - 3, box.y + 2), black);
}

TEST_F(OverlayText, ItsBackdropFitsItsLinesAndScalesWithTheDisplay) {
    packet.texts = {{.text = "iiii\nW\n", .position = {10, 6}, .backdrop = {0, 0, 1, 0.5F}}};
    const Picture picture = take({128, 128});
    EXPECT_EQ(ink(picture), glm::ivec4(10 - 4, 6 - 4, 10 + 4 * 8 + 4, 6 + 2 * 20 + 4));
    EXPECT_THAT(picture.at(40, 40), about(Rgb{0, 0, srgb(0.5)}, 1));
    EXPECT_EQ(ink(take({128, 128}, 2)), 2 * ink(picture));
}

TEST_F(OverlayText, ACharacterTakesOneCellHoweverManyBytesItHas) {
    EXPECT_EQ(ink(write("µé€|")).z, ink(write("abc|")).z);
    EXPECT_GT(write("é").pixels_unlike(write("e"), 50), 0);
    EXPECT_EQ(write("a\tb\r\nc").pixels_unlike(write("a   b\nc"), 0), 0);
}

TEST_F(OverlayText, BytesThatAreNotUtf8ShowAsMarksAndHideNothing) {
    const Picture marked = write("\uFFFDx\uFFFD\uFFFD\uFFFD");
    EXPECT_GT(ink(marked).z, 4 + 4 * 8);
    EXPECT_EQ(write("\xE2\x82x\xFF\xC0\x8A\xF0").pixels_unlike(marked, 0), 0);
    EXPECT_EQ(write("♻x\x01語\U0010FFFF").pixels_unlike(marked, 0), 0) << "the font lacks these";
}

TEST_F(OverlayText, ItIsTheSameAfterTheAtlasHasFilledUp) {
    const Picture before = write("Orrery");
    for (const float size : {90.0F, 200.0F, 700.0F, 1e30F}) {
        packet.texts = {{.text = "HMW@#", .size = size}, {.text = "x", .size = -size}};
        EXPECT_LT(take({400, 400}).count(black), 400 * 400 - 1000) << size;
    }
    EXPECT_EQ(write("Orrery").pixels_unlike(before, 0), 0);
}

} // namespace
} // namespace orrery::testing
