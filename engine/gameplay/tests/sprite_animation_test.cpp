#include "game.hpp"
#include "scratch.hpp"

#include <orrery/app/scoped_sink.hpp>
#include <orrery/components/sprite.hpp>
#include <orrery/components/sprite_animator.hpp>

using namespace orrery;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

struct SpriteAnimation : testing::Test, Game {
    SpriteAnimation() {
        app.system("Listen",
                   [this](Events<ClipEnded> events) {
                       for (const ClipEnded& event : events) ended.push_back(event.clip);
                   })
            .phase(OnStore);
    }

    void start(const std::string& fields) {
        const LoadResult result = load(R"({"entities": [{"name": "Hero", "components": {"sprite": {},
            "sprite_animator": {"clips": {"walk": {"frames": ["a", "b", "c"], "fps": 10, "looping": true},
                                          "die": {"frames": [4, 5], "fps": 10}, "none": {}}, )" +
                                       fields + "}}}]}");
        ASSERT_THAT(lines(result.diagnostics), IsEmpty());
        hero = result.entities.at(0);
    }
    SpriteAnimator& animator() { return world.get<SpriteAnimator>(hero); }
    /// The region that each of so many frames shows.
    std::string play(int frames, double dt = 1.0 / 60) {
        std::string shown;
        for (int i = 0; i < frames; ++i) {
            world.progress(dt);
            shown += world.get<const Sprite>(hero).region;
        }
        return shown;
    }

    Entity hero;
    std::vector<std::string> ended;
};

} // namespace

TEST_F(SpriteAnimation, ShowsEachFrameForItsTimeFromTheLoadOn) {
    start(R"("playing": "walk")");
    EXPECT_EQ(world.get<const Sprite>(hero).region, "a");
    EXPECT_EQ(play(19), "aaaaabbbbbbccccccaa");
    EXPECT_THAT(ended, ElementsAre("walk"));
    EXPECT_FALSE(animator().finished);
}

TEST_F(SpriteAnimation, DoesNotDriftAtAnyFrameRate) {
    start(R"("playing": "walk")");
    for (const int rate : {7, 30, 60, 144}) {
        EXPECT_EQ(play(rate * 30, 1.0 / rate).back(), 'a') << rate;
        EXPECT_NEAR(animator().share, 0, 1e-6) << rate;
    }
    EXPECT_EQ(ended.size(), 400);
}

TEST_F(SpriteAnimation, AClipThatDoesNotLoopEndsOnceAndStaysOnItsLastFrame) {
    start(R"("playing": "die", "speed": 2)");
    EXPECT_EQ(play(5), "44555");
    EXPECT_FALSE(animator().finished);
    EXPECT_EQ(play(4), "5555");
    EXPECT_TRUE(animator().finished);
    EXPECT_THAT(ended, ElementsAre("die"));

    animator().restart();
    EXPECT_EQ(play(4), "4445");
}

TEST_F(SpriteAnimation, ANewNameStartsItsClipAndTheSameNameGoesOn) {
    start(R"("playing": "walk", "frame": 1)");
    animator().playing = "walk";
    EXPECT_EQ(play(1, 0.1), "c");
    animator().playing = "die";
    EXPECT_EQ(play(2, 0.1), "45");
    animator().playing = "";
    EXPECT_EQ(play(2, 0.1), "55");
    animator().playing = "walk";
    EXPECT_EQ(play(2, 0.1), "ab");
}

TEST_F(SpriteAnimation, SpeedHoldsReversesAndMayBeHuge) {
    start(R"("playing": "walk", "speed": -1)");
    EXPECT_EQ(play(7, 0.05), "cbbaacc");
    animator().speed = 0;
    EXPECT_EQ(play(3, 0.1), "ccc");
    for (const float speed : {3e38F, -3e38F, INFINITY, NAN}) {
        animator().speed = speed;
        EXPECT_THAT(play(3), testing::MatchesRegex("[abc]{3}"));
    }
}

TEST_F(SpriteAnimation, AnEmptyClipEndsAtOnce) {
    start(R"("playing": "none")");
    EXPECT_EQ(play(3), "");
    EXPECT_THAT(ended, ElementsAre("none"));
}

TEST_F(SpriteAnimation, AnUnknownClipWarnsOnceWithTheNearestName) {
    std::vector<std::string> logged;
    const log::ScopedSink sink([&](log::Level, std::string_view line) { logged.emplace_back(line); });
    start(R"("playing": "wolk")");
    play(3);
    EXPECT_THAT(logged, ElementsAre(AllOf(HasSubstr("Hero"), HasSubstr("no clip \"wolk\""), HasSubstr("\"walk\""))));
}

TEST_F(SpriteAnimation, ASavedSceneGoesOnFromTheMiddleOfAFrame) {
    start(R"("playing": "walk")");
    play(9);
    const Scratch folder;
    ASSERT_TRUE(save_scene(app, folder.path / "s.scene"));
    const std::string expected = play(12);
    hero = load(folder.read("s.scene")).entities.at(0);
    EXPECT_EQ(play(12), expected);
}
