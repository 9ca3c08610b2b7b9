// What the simulation knows of sounds, with no sound library.
#include "scratch.hpp"

#include <orrery/app/scoped_sink.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/scene.hpp>
#include <orrery/sound.hpp>
#include <orrery/view.hpp>

#include <gmock/gmock.h>

#include <cmath>

namespace orrery {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::FloatNear;
using testing::HasSubstr;

/// Half a second at 100 Hz.
std::string short_wav() {
    constexpr char header[] = "RIFF\x56\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x64\0\0\0\x64\0\0\0\1\0\x08\0data\x32\0\0\0";
    return std::string(header, sizeof header - 1) + std::string(50, '\x80');
}

class Sounds : public testing::Test {
protected:
    void run(int frames, double dt = 1.0 / 60) {
        while (frames-- > 0) world.progress(dt);
    }
    std::span<const PacketSound> sounds() const { return world.resource<SoundPacket>().sounds(); }
    AudioSource& source(Entity entity) { return world.get<AudioSource>(entity); }

    /// Of a source that is there for one frame.
    Heard heard_at(Vec3 position, AudioSource settings = {}, Entity parent = {}) {
        settings.clip_id = clip;
        settings.auto_play = settings.spatial = true;
        const Entity entity = world.spawn(Transform{.position = position}, settings);
        if (parent) world.set_parent(entity, parent);
        run(1);
        world.despawn(entity);
        return {sounds().front().gain, sounds().front().pan};
    }
    static auto is(float gain, float pan) { return FieldsAre(FloatNear(gain, 1e-5F), FloatNear(pan, 1e-5F)); }

    Scratch scratch;
    std::string clip = scratch.write("clip.wav", short_wav());
    std::vector<std::string> logged;
    log::ScopedSink sink{[this](log::Level, std::string_view line) { logged.emplace_back(line); }};
    App app;
    World& world = app.import(gameplay).import(view_3d).import(sound).world();
};

TEST_F(Sounds, ASourcePlaysByItselfOnceAndKnowsWhenItsClipEnds) {
    const Entity plain = world.spawn(AudioSource{.clip_id = clip, .auto_play = true});
    const Entity fast = world.spawn(AudioSource{.clip_id = clip, .pitch = 2, .auto_play = true});
    const Entity idle = world.spawn(AudioSource{.clip_id = clip});
    run(15);
    EXPECT_FALSE(source(fast).playing);
    run(14);
    EXPECT_TRUE(source(plain).playing);
    run(1);
    EXPECT_FALSE(source(plain).playing);
    EXPECT_EQ(source(plain).time, 0);
    EXPECT_TRUE(sounds().front().ends);
    run(1);
    EXPECT_TRUE(sounds().empty());
    EXPECT_FALSE(source(idle).playing);
}

TEST_F(Sounds, PausingKeepsThePlaceAndOnlyAJumpMakesANewSound) {
    const Entity entity = world.spawn(AudioSource{.clip_id = clip, .looping = true, .auto_play = true});
    run(1, 0.125);
    const std::uint64_t first = sounds().front().id;
    source(entity).play();
    run(1, 1e6 + 0.125);
    source(entity).pause();
    run(3);
    EXPECT_TRUE(sounds().empty());
    source(entity).play();
    run(1);
    EXPECT_EQ(std::pair(sounds().front().id, sounds().front().time), std::pair(first, 0.25));

    source(entity).restart();
    run(1);
    EXPECT_NE(sounds().front().id, first);
    EXPECT_EQ(sounds().front().time, 0);

    source(entity).clip_id = scratch.write("other.wav", short_wav());
    run(1);
    EXPECT_EQ(sounds().front().clip->file.filename(), "other.wav");
    EXPECT_EQ(sounds().front().time, 0);

    world.spawn(AudioSource(source(entity)));
    run(1);
    EXPECT_NE(sounds().front().id, sounds().back().id);
    source(entity).stop();
    run(1);
    EXPECT_EQ(sounds().size(), 1U);
}

TEST_F(Sounds, OnlyThoseThatFollowTimeSlowDownAndPauseWithTheGame) {
    const Entity music = world.spawn(AudioSource{.clip_id = clip, .auto_play = true});
    const Entity engine = world.spawn(AudioSource{.clip_id = clip, .auto_play = true, .follows_time = true});
    const auto times = [&] { return std::pair(source(music).time, source(engine).time); };
    world.resource<TimeSettings>().scale = 0.25;
    run(1, 0.125);
    EXPECT_EQ(times(), std::pair(0.125, 0.03125));
    EXPECT_EQ(sounds().back().pitch, 0.25F);
    world.resource<TimeSettings>().paused = true;
    run(1, 0.125);
    EXPECT_EQ(times(), std::pair(0.25, 0.03125));
    EXPECT_EQ(sounds().size(), 1U);
    world.resource<AudioSettings>().paused = true;
    run(1, 0.125);
    EXPECT_EQ(times(), std::pair(0.25, 0.03125));
    EXPECT_TRUE(sounds().empty());
}

TEST_F(Sounds, In2DGainFallsAsASquareAndPanFollowsX) {
    EXPECT_THAT(heard_at({0, 120, 5000}), is(1, 0));
    EXPECT_THAT(heard_at({0, 560, 0}), is(0.25F, 0));
    EXPECT_THAT(heard_at({-336, 448, 0}), is(0.25F, -0.56F));
    EXPECT_THAT(heard_at({780, 0, 0}), is(0.0625F, 1));
    EXPECT_THAT(heard_at({1000, 0, 0}), is(0, 1));
    EXPECT_THAT(heard_at({0, 0, 0}, {.min_distance = 0, .max_distance = 0, .pan_width = 0}), is(1, 0));

    const Quat half_turn = rotation_from_degrees({0, 0, 180});
    const Entity cart = world.spawn(Transform{.position = {5000, 0, 0}, .rotation = half_turn});
    world.spawn(Transform{.position = {100, 0, 0}}, Parent{cart}, AudioListener{});
    EXPECT_THAT(heard_at({40, 0, 0}, {}, cart), is(1, 0.1F));
}

TEST_F(Sounds, In3DTheEarsTurnWithTheCameraOrTheListener) {
    const AudioSource near{.min_distance = 0, .max_distance = 20};
    const Entity camera = world.spawn(Transform{}, Camera3D{.mode = Camera3D::Mode::FirstPerson, .eye_height = 0});
    EXPECT_THAT(heard_at({6, 0, -8}, near), is(0.25F, 0.6F));
    world.get<Camera3D>(camera).yaw = 90;
    EXPECT_THAT(heard_at({6, 0, -8}, near), is(0.25F, 0.8F));

    const Entity listener =
        world.spawn(Transform{.position = {0, 0, -8}, .rotation = rotation_from_degrees({0, 180, 0})}, AudioListener{});
    EXPECT_THAT(heard_at({6, 0, -8}, near), is(0.49F, -1));
    world.set(listener, AudioListener{AudioListener::Space::TwoD});
    EXPECT_THAT(heard_at({6, 0, 900}, near), is(0.49F, 0.01F));
}

TEST_F(Sounds, AOneShotKeepsItsPlaceAsTheEarsMoveAndTheLoudestSurviveAFlood) {
    const Entity listener = world.spawn(Transform{}, AudioListener{});
    world.publish(PlaySound{.clip_id = clip, .position = Vec3(60, 0, 0)});
    run(1);
    world.get<Transform>(listener).position.x = 120;
    for (int i = 0; i < 3000; ++i) world.publish(PlaySound{.clip_id = clip, .volume = 0.5F});
    run(1);
    EXPECT_EQ(sounds().size(), 1024U);
    EXPECT_EQ(std::ranges::max(sounds(), {}, &PacketSound::gain).pan, -0.1F);
    run(30);
    EXPECT_TRUE(sounds().empty());
}

TEST_F(Sounds, NoNumberThatCodeSetsReachesThePacket) {
    for (const float bad : {NAN, INFINITY, -INFINITY, -1.F, 3e38F, 0.F}) {
        for (float AudioSource::* field : {&AudioSource::volume, &AudioSource::pitch, &AudioSource::min_distance,
                                           &AudioSource::max_distance, &AudioSource::pan_width}) {
            AudioSource odd{.clip_id = clip, .looping = true, .spatial = true, .playing = true, .time = bad};
            odd.*field = bad;
            world.spawn(Transform{.position = {300, 0, 0}}, odd);
            world.spawn(Transform{.position = {bad, 0, 0}}, odd);
        }
        world.publish(PlaySound{.clip_id = clip, .volume = bad, .pitch = bad, .position = Vec3(bad)});
        world.resource<AudioSettings>().volume = bad;
        run(2);
        ASSERT_FALSE(sounds().empty());
        for (const PacketSound& each : sounds())
            EXPECT_TRUE(each.gain >= 0 && each.gain <= max_gain && std::abs(each.pan) <= 1 && each.pitch > 0 &&
                        each.pitch <= max_pitch && each.time >= 0 && each.time < 0.5);
    }
}

TEST_F(Sounds, AMissingClipWarnsAndACutOffOneIsAnErrorEachOnce) {
    scratch.write("cut.wav", short_wav().substr(0, 60));
    const LoadResult loaded = load_scene(app, scratch.write("main.scene", R"({"entities": [
        {"components": {"audio_source": {"clip_id": "cut.wav"}}},
        {"components": {"audio_source": {"clip_id": "absent.ogg", "auto_play": true}}}]})"));
    ASSERT_EQ(loaded.diagnostics.size(), 1U);
    EXPECT_THAT(loaded.diagnostics[0].text(), AllOf(HasSubstr("warning"), HasSubstr("no sound \"absent.ogg\"")));
    EXPECT_EQ(logged.size(), 1U);
    for (int frame = 0; frame < 3; ++frame) {
        world.publish(PlaySound{.clip_id = "cut.wav"});
        run(1);
    }
    EXPECT_THAT(logged, ElementsAre(AllOf(testing::StartsWith("error: "),
                                          HasSubstr("cut.wav: byte 60: the file is cut off: it has 16 of its 50"))));
    for (const AudioSource& each : world.query<const AudioSource>()) EXPECT_FALSE(each.playing);
}

TEST_F(Sounds, ASavedSourceGoesOnFromWhereItWas) {
    world.spawn(AudioSource{.clip_id = clip, .auto_play = true});
    world.spawn(AudioSource{.clip_id = clip, .pitch = 8, .auto_play = true});
    run(1, 0.25);
    ASSERT_TRUE(save_scene(app, scratch.path / "saved.scene"));

    App other;
    ASSERT_TRUE(load_scene(other.import(sound), scratch.path / "saved.scene"));
    other.world().progress();
    EXPECT_THAT(other.world().resource<SoundPacket>().sounds(), ElementsAre(testing::Field(&PacketSound::time, 0.25)));
}

} // namespace
} // namespace orrery
