// The readers of containers, held against the decoder.
#include "studio.hpp"

#include <orrery/scene/files.hpp>

#include <random>

namespace orrery {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr int wav = SF_FORMAT_WAV | SF_FORMAT_PCM_16, flac = SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
              ogg = SF_FORMAT_OGG | SF_FORMAT_VORBIS, mp3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;

class Clips : public Studio {
protected:
    static std::expected<SoundClip, Diagnostic> read(const std::filesystem::path& file) {
        Diagnostics warnings;
        return SoundClip::read(file, warnings);
    }
    std::expected<SoundClip, Diagnostic> read_bytes(std::string_view bytes) const {
        return read(scratch.write("changed", bytes));
    }
    std::string bytes_of(const Tone& tone) { return read_file(write(tone)).value(); }
};

TEST_F(Clips, EachFormatRateAndDepthHasItsLengthPitchAndLoudness) {
    const std::pair<int, int> kinds[] = {{SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 8000},
                                         {wav | SF_ENDIAN_BIG, 11'025},
                                         {SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 96'000},
                                         {SF_FORMAT_RF64 | SF_FORMAT_PCM_32, 192'000},
                                         {SF_FORMAT_WAV | SF_FORMAT_DOUBLE, 768'000},
                                         {SF_FORMAT_WAV | SF_FORMAT_ULAW, 8000},
                                         {SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 37'801},
                                         {ogg, 22'050},
                                         {SF_FORMAT_OGG | SF_FORMAT_OPUS, 24'000},
                                         {mp3, 8000},
                                         {mp3, 24'000},
                                         {mp3, 48'000}};
    for (const auto& [format, rate] : kinds) {
        SCOPED_TRACE(testing::Message() << rate << " Hz, " << std::hex << format);
        const Entity hum = loop({.hertz = {400, 600}, .seconds = 0.2, .rate = rate, .format = format});
        const SoundClip clip = read(source(hum).clip_id).value();
        EXPECT_EQ(std::tuple(clip.rate, clip.channels, clip.frames), std::tuple(rate, 2, std::lround(0.2 * rate)));
        EXPECT_EQ(decode_clip(clip).value(), clip.frames);
        const Mix mix = settled();
        EXPECT_NEAR(mix.left.at(400), 0.5, 0.04);
        EXPECT_NEAR(mix.right.at(600), 0.5, 0.04);
        world.despawn(hum);
    }
}

TEST_F(Clips, SurroundIsFoldedByTheOrderOfItsFormat) {
    for (const auto& [format, right, centre] : {std::tuple(wav, 500, 700), std::tuple(ogg, 700, 500)}) {
        const Entity six =
            loop({.hertz = {300, 500, 700, 0, 0, 0}, .seconds = 0.2, .format = format, .amplitude = 0.25});
        const Mix mix = settled();
        EXPECT_NEAR(mix.left.at(300), 0.25, 0.02);
        EXPECT_NEAR(mix.right.at(right), 0.25, 0.02);
        EXPECT_LT(mix.left.at(right), 0.02);
        EXPECT_NEAR(mix.left.at(centre), 0.177, 0.02);
        EXPECT_NEAR(mix.right.at(centre), 0.177, 0.02);
        world.despawn(six);
    }
}

TEST_F(Clips, AFileThatIsCutOffAnywhereIsRefusedWithThePlace) {
    for (const int format : {wav, flac, ogg, mp3}) {
        const std::string whole_file = bytes_of({.seconds = 0.04, .rate = 8000, .format = format});
        for (std::size_t size = 0; size < whole_file.size(); ++size) {
            const auto clip = read_bytes(whole_file.substr(0, size));
            ASSERT_FALSE(clip) << size << " bytes of " << std::hex << format;
            const std::string cause = size < 4 ? "byte 0" : std::format("byte {}: the file is cut off", size);
            ASSERT_THAT(clip.error().text(), AllOf(HasSubstr("changed: error: "), HasSubstr(cause)));
        }
    }
}

TEST_F(Clips, TagsAroundTheSoundChangeNothing) {
    const std::string before = std::string("ID3\3\0\0\0\0\1\0", 10) + std::string(128, '\xFF');
    for (const int format : {wav, flac, ogg, mp3}) {
        const SoundClip clip =
            read_bytes(before + bytes_of({.seconds = 0.1, .format = format}) + "TAG" + std::string(125, 'x')).value();
        EXPECT_EQ(clip.frames, 4800U);
        EXPECT_EQ(decode_clip(clip).value(), 4800U);
    }
}

TEST_F(Clips, AnMp3ThatDoesNotSayItsLengthOrSaysItWronglyPlaysToItsEnd) {
    const std::string one = bytes_of({.format = mp3});
    for (const auto& [bytes, seconds] :
         {std::pair(one.substr(read_bytes(one)->begin), 1.0), std::pair(one + one, 2.0)}) {
        const SoundClip clip = read_bytes(bytes).value();
        EXPECT_NEAR(clip.seconds(), seconds + 0.05, 0.05);
        EXPECT_EQ(decode_clip(clip).value(), clip.frames);
    }
}

TEST_F(Clips, DamageThatOnlyDecodingFindsIsReportedOnceWithItsTime) {
    std::string bytes = bytes_of({.seconds = 3, .format = flac});
    bytes.replace(bytes.size() / 10, 64, 64, 'x');
    const SoundClip clip = read_bytes(bytes).value();
    const auto is_the_fault = testing::ContainsRegex(R"(changed: .*at 0\.[23][0-9]+ s: the sound is damaged)");
    EXPECT_THAT(decode_clip(clip).error().text(), is_the_fault);
    for (int i = 0; i < 2; ++i) world.publish(PlaySound{.clip_id = clip.file});
    listen(10);
    EXPECT_THAT(std::exchange(logged, {}), testing::ElementsAre(is_the_fault));
}

TEST_F(Clips, DamageInAnyPartOfAFlacIsFound) {
    const std::string whole_file = bytes_of({.seconds = 0.5, .format = flac});
    for (std::size_t at = 200; at + 200 < whole_file.size(); at += whole_file.size() / 40) {
        const auto clip = read_bytes(std::string(whole_file).replace(at, 200, 200, '\0'));
        EXPECT_FALSE(clip && decode_clip(*clip)) << at;
    }
}

TEST_F(Clips, AMutatedFileIsRefusedOrPlays) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a failure must repeat
    int refused = 0, played = 0;
    for (const int format : {wav, SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM, flac, ogg, mp3}) {
        const std::string sound_file = bytes_of({.seconds = 0.1, .rate = 8000, .format = format});
        for (int i = 0; i < 200; ++i) {
            std::string bytes = sound_file;
            bytes[random() % (i % 2 == 0 ? 64 : bytes.size())] = static_cast<char>(random());
            const auto clip = read_bytes(bytes);
            const auto frames = clip.and_then(decode_clip);
            if (!frames) {
                EXPECT_THAT(frames.error().text(), HasSubstr("changed: error: "));
            }
            ++(frames ? played : refused);
        }
    }
    EXPECT_GT(refused, 200);
    EXPECT_GT(played, 200);
}

TEST_F(Clips, RealSoundsHaveTheLengthThatTheyDecodeToAndAreHeard) {
    const char* const data = std::getenv("ORRERY_TEST_DATA");
    if (!data) GTEST_SKIP() << "ORRERY_TEST_DATA is not set";
    int count = 0;
    for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator(data)) {
        if (file.extension() != ".ogg" && file.extension() != ".wav") continue;
        SCOPED_TRACE(file);
        const SoundClip clip = read(file).value();
        EXPECT_EQ(decode_clip(clip).value(), clip.frames);
        world.publish(PlaySound{.clip_id = file});
        EXPECT_GT(listen(2 + static_cast<int>(clip.seconds() * 20)).left.peak(), 0.02);
        EXPECT_EQ(listen(1).left.peak(), 0);
        ++count;
    }
    EXPECT_GT(count, 0);
}

} // namespace
} // namespace orrery
