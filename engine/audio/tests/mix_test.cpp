#include "studio.hpp"

#include <malloc.h>

namespace orrery {
namespace {

using Mixing = Studio;

TEST_F(Mixing, AClipIsHeardAsItIsForAsLongAsItIsAndThenThereIsSilence) {
    EXPECT_EQ(listen(1).left.peak(), 0);
    world.publish(PlaySound{.clip_id = write({.hertz = {400, 1000}, .seconds = 0.125, .amplitude = 0.9})});
    const Mix start = listen(2), end = listen(2);
    EXPECT_NEAR(start.left.at(400), 0.9, 0.02);
    EXPECT_NEAR(start.right.at(1000), 0.9, 0.02);
    EXPECT_LT(start.left.at(1000) + start.right.at(400), 0.01);
    EXPECT_NEAR(end.left.at(400), 0.9 / 4, 0.02);
    EXPECT_EQ(listen(1).left.peak(), 0);
}

TEST_F(Mixing, AClipThatEndsInTheMiddleOfAWaveLeavesNoTail) {
    world.publish(PlaySound{.clip_id = write({.seconds = 0.047, .phase = 1})});
    EXPECT_GT(listen(1).left.peak(), 0.4);
    EXPECT_EQ(listen(1).left.peak(), 0);
}

TEST_F(Mixing, VolumeAndPitchMayChangeWhileItPlays) {
    const Entity hum = loop({}, {.volume = 0.5F});
    EXPECT_NEAR(settled().left.at(400), 0.25, 0.001);
    world.resource<AudioSettings>().volume = 0.5F;
    EXPECT_NEAR(settled().right.at(400), 0.125, 0.001);
    for (const float pitch : {0.25F, 1.5F, 16.F}) {
        source(hum).pitch = pitch;
        EXPECT_NEAR(settled().left.at(400 * pitch), 0.125, 0.003) << pitch;
    }
    source(hum).looping = false;
    listen(3);
    EXPECT_EQ(listen(1).left.peak(), 0);
}

TEST_F(Mixing, APlacedSoundFadesAndPansAndAStereoOneLosesNeitherChannel) {
    const Entity bell = loop({}, {.spatial = true}, {336, 448, 0});
    const Mix mono = settled();
    EXPECT_NEAR(mono.right.at(400), 0.5 * 0.25, 0.001);
    EXPECT_NEAR(mono.left.at(400), 0.5 * 0.25 * (1 - 0.56), 0.001);
    world.despawn(bell);

    loop({.hertz = {400, 1000}}, {.spatial = true, .pan_width = 100}, {-100, 0, 0});
    const Mix stereo = settled();
    EXPECT_EQ(stereo.right.peak(), 0);
    EXPECT_NEAR(stereo.left.at(400), 0.25, 0.001);
    EXPECT_NEAR(stereo.left.at(1000), 0.25, 0.001);
}

TEST_F(Mixing, ASoundWhoseIdComesAgainAtAnotherTimeIsHeardFromThere) {
    const Entity hum = loop({});
    source(hum).looping = false;
    listen(16);
    // As a rewind does: the source believes that nothing has jumped.
    source(hum).time = source(hum).memo.time = 0;
    listen(12);
    EXPECT_NEAR(listen(2).left.at(400), 0.5, 0.01);
}

TEST_F(Mixing, ARecorderThatBeginsInTheMiddleOfASoundFadesItInAndThenGivesTheSameSamples) {
    loop({.phase = 1});
    listen(3);
    world.progress(0.05);
    std::vector<std::int16_t> straight(2 * mix_rate / 20), joined = straight;
    recorder.mix(world.resource<SoundPacket>(), straight);
    Recorder(mix_rate).mix(world.resource<SoundPacket>(), joined);

    constexpr std::ptrdiff_t settling = 2 * 11 * mix_rate / 1000;
    EXPECT_EQ(joined[0], 0);
    EXPECT_NE(straight[0], 0);
    EXPECT_TRUE(std::equal(joined.begin() + settling, joined.end(), straight.begin() + settling));
}

TEST_F(Mixing, NoChangeClicks) {
    // Each frame then begins and ends on the crest of the wave, where a jump would be greatest.
    const Entity hum = loop({.phase = std::numbers::pi / 2}, {.spatial = true});
    listen(1);
    whole = {};
    const std::function<void()> changes[] = {
        [&] { source(hum).volume = 0; },
        [&] { source(hum).volume = 1; },
        [&] { world.get<Transform>(hum).position.x = 700; },
        [&] { world.get<Transform>(hum).position.x = 0; },
        [&] { source(hum).pause(); },
        [&] { source(hum).play(); },
        [&] { source(hum).seek(0.50125); },
        [&] { world.despawn(hum); },
    };
    for (const auto& change : changes) {
        change();
        listen(1);
    }
    EXPECT_THAT(whole.left.steepest(), testing::AllOf(testing::Gt(0.025), testing::Lt(0.028)));
    EXPECT_EQ(listen(1).left.peak(), 0);
}

TEST_F(Mixing, ALoopHasNoSeamWhetherKeptOrStreamed) {
    for (const int format : {SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
                             SF_FORMAT_OGG | SF_FORMAT_VORBIS, SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III})
        for (const double seconds : {0.11, 3.01}) {
            const Entity hum = loop({.seconds = seconds, .rate = 44'100, .format = format}, {.time = seconds - 0.1});
            const Mix mix = settled(4);
            EXPECT_NEAR(mix.left.at(400), 0.5, 0.03) << std::hex << format << " of " << seconds;
            EXPECT_LT(mix.left.steepest(), 0.035) << std::hex << format << " of " << seconds;
            world.despawn(hum);
        }
}

TEST_F(Mixing, PastTheLastVoiceTheQuietestWaitsAndThenJoinsInItsPlace) {
    const Entity quiet = loop({.hertz = {1000}, .seconds = 0.1}, {.volume = 0.01F});
    const Entity loud = loop({.seconds = 0.1}, {.volume = 0.02F});
    for (std::size_t i = 1; i < max_voices; ++i) world.spawn(AudioSource(source(loud)));
    const Mix crowded = settled();
    EXPECT_NEAR(crowded.left.at(400), max_voices * 0.01, 0.005);
    EXPECT_LT(crowded.left.at(1000), 1e-4);
    EXPECT_TRUE(source(quiet).playing);
    world.despawn(loud);
    EXPECT_NEAR(settled().left.at(1000), 0.005, 1e-4);
}

TEST_F(Mixing, AMixThatIsTooLoudIsTurnedDownAndNotClipped) {
    loop({}, {.volume = 8});
    const Mix mix = settled();
    EXPECT_GT(mix.left.at(400), 0.7);
    EXPECT_LT(mix.left.at(1200), 0.02); // clipping would put a third of it there
}

TEST_F(Mixing, SamplesThatAreNotNumbersSpoilNoOtherSound) {
    loop({.amplitude = NAN});
    world.publish(PlaySound{.clip_id = write({.seconds = 0.01, .amplitude = INFINITY})});
    loop({});
    listen(60);
    EXPECT_NEAR(listen(2).left.at(400), 0.5, 0.05);
}

TEST_F(Mixing, LongMusicTakesLittleMemory) {
    const auto in_use = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    if (in_use() == 0) GTEST_SKIP() << "this allocator keeps no count";
    listen(1);
    loop({.seconds = 60, .rate = 8000, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_U8}, {.time = 50});
    const double before = in_use();
    EXPECT_NEAR(settled().left.at(400), 0.5, 0.01);
    EXPECT_LT(in_use() - before, 1e6); // decoded, it would be 3.8 MB
}

} // namespace
} // namespace orrery
