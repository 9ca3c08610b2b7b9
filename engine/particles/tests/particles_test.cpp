#include "emitting.hpp"

#include <orrery/app/scoped_sink.hpp>
#include <orrery/ecs/random.hpp>

#include <glm/geometric.hpp>

using namespace orrery;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

/// One particle that goes right at 100 a second, for 10 seconds.
const std::string one = R"("burst_count": 1, "lifetime": [10, 10], "speed": [100, 100], "angle": [0, 0])";

MATCHER_P3(is_near, x, y, within, "") {
    return glm::distance(arg, Vec2(x, y)) <= static_cast<float>(within);
}

struct Logged {
    std::vector<std::string> all;
    log::ScopedSink sink{[this](log::Level, std::string_view line) { all.emplace_back(line); }};
};

TEST(Particles, AStreamKeepsItsRateAtAnyFrameLength) {
    for (const int frames : {1, 7, 60, 1000}) {
        Emitting game(R"("emission_rate": 100, "lifetime": [5, 5])");
        game.run(frames, 2.0 / frames);
        EXPECT_EQ(game.emitter().alive, 200) << frames;
    }
}

TEST(Particles, AnHourLongFrameLeavesThoseThatWouldLive) {
    Emitting game(R"("emission_rate": 100, "lifetime": [1, 1])");
    game.run(1, 3600);
    EXPECT_NEAR(game.emitter().alive, 100, 1);
}

TEST(Particles, NeverMoreLiveThanTheLimit) {
    Emitting game(R"("emission_rate": 1e9, "max_particles": 64)");
    game.edit().burst(UINT32_MAX);
    for (int frame = 0; frame < 200; ++frame) {
        game.run(1);
        ASSERT_EQ(game.emitter().alive, 64);
    }
}

TEST(Particles, ABurstComesOnceEachTimeThatTheEmitterTurnsActive) {
    Emitting game(R"("burst_count": 40, "lifetime": [1, 1])");
    game.run(30);
    EXPECT_EQ(game.emitter().alive, 40);
    game.run(60);
    EXPECT_EQ(game.emitter().alive, 0);
    game.edit().active = false;
    game.edit().burst(3);
    game.run(1);
    EXPECT_EQ(game.emitter().alive, 3);
    game.edit().active = true;
    game.run(2);
    EXPECT_EQ(game.emitter().alive, 43);
}

TEST(Particles, EachDrawsItsNumbersFromTheWholeRange) {
    Emitting game(R"("burst_count": 2000, "max_particles": 2000, "angle": [0, 1], "spawn_area": [40, 0],
                     "angular_velocity": [3, -3])");
    game.run(1);
    const auto spans = [&](float low, float high, auto number) {
        const auto [least, most] = std::ranges::minmax(game.all(), {}, number);
        EXPECT_NEAR(number(least), low, (high - low) / 100);
        EXPECT_NEAR(number(most), high, (high - low) / 100);
    };
    spans(0.5F, 1.5F, [](const Particle& p) { return p.lifetime; });
    spans(50, 100, [](const Particle& p) { return glm::length(p.velocity); });
    spans(0, 1, [](const Particle& p) { return std::atan2(p.velocity.y, p.velocity.x); });
    spans(8, 12, [](const Particle& p) { return p.size_start; });
    spans(2, 4, [](const Particle& p) { return p.size_end; });
    spans(-3, 3, [](const Particle& p) { return p.spin; });
    spans(-20, 20, [](const Particle& p) { return p.position.x; });
    spans(0, 0, [](const Particle& p) { return p.position.y; });
}

TEST(Particles, GravityIsTheProjectsAndDragIsExponential) {
    Emitting falling(one + R"(, "gravity_modifier": 0.5)"), slowed(one + R"(, "drag": 2)");
    falling.run(61);
    slowed.run(61);
    EXPECT_THAT(falling.all()[0].velocity, is_near(100, -490, 0.01));
    EXPECT_THAT(falling.all()[0].position, is_near(100, -245, 5));
    EXPECT_THAT(slowed.all()[0].velocity, is_near(100 * std::exp(-2), 0, 0.01));
}

TEST(Particles, AMovingEmitterLeavesAnEvenTrail) {
    Emitting game(R"("emission_rate": 250, "speed": [0, 0], "lifetime": [9, 9])",
                  R"("transform": {}, "velocity": {"x": 500},)");
    game.run(30);
    const std::vector<Particle> trail = game.all();
    for (std::size_t i = 6; i < trail.size(); ++i) EXPECT_NEAR(trail[i].position.x - trail[i - 1].position.x, 2, 0.01);
}

TEST(Particles, InLocalSpaceTheyGoWithTheEntityAndStillFallDown) {
    Emitting game(one + R"(, "world_space": false, "gravity_modifier": 0.1, "size_start": [0, 0], "size_end": [0, 0])",
                  R"("transform": {"rotation": 1.5707964, "scale": [2, 2]},)");
    game.run(60);
    game.world.get<Transform>(game.entity).position.x = 300;
    game.run(1);
    EXPECT_THAT(game.quads()[0].corner, is_near(300, 200 - 49, 1));

    game.edit().world_space = true;
    game.run(1, 1e-6);
    game.world.get<Transform>(game.entity).position.x = 0;
    game.run(1, 1e-6);
    EXPECT_THAT(game.quads()[0].corner, is_near(300, 200 - 49, 1));
}

TEST(Particles, AQuadHasTheSizeColourAndTurnOfItsAge) {
    Emitting game(R"("burst_count": 1, "lifetime": [4, 4], "speed": [0, 0], "size_start": [20, 20], "size_end": [4, 4],
        "color_start": [1, 0, 0], "color_end": [0, 0, 1, 0], "angular_velocity": [1.5707964, 1.5707964],
        "blend_mode": "Additive", "texture_id": "__circle")",
                  R"("material": {"material_id": "unlit"},)");
    game.run(61);
    const Quad& quad = game.quads()[0];
    EXPECT_THAT(quad.across, is_near(0, 16, 0.01));
    EXPECT_THAT(quad.corner, is_near(8, -8, 0.01));
    EXPECT_THAT(Vec2(quad.color.b, quad.color.a), is_near(0.25, 0.75, 0.001));
    const Paint& paint = game.picture().paints[quad.paint];
    EXPECT_EQ(std::tuple(paint.blend, paint.fill, paint.unlit),
              std::tuple(BlendMode::Additive, Paint::Fill::Disc, true));
}

TEST(Particles, OnlyThoseInViewAreDrawn) {
    Emitting game(one);
    game.run(1 + 64, 0.1);
    EXPECT_EQ(game.quads().size(), 1);
    game.run(1, 0.1);
    EXPECT_EQ(game.quads().size(), 0);
    EXPECT_EQ(game.emitter().alive, 1);
}

TEST(Particles, APoolDoesWhatAListWould) {
    World world;
    Random random(7);
    ParticlePool pool;
    std::vector<Particle> list;
    for (int frame = 0; frame < 600; ++frame) {
        // Eighths of a second add up exactly, so both agree on the frame in which one ends.
        for (std::uint32_t births = random.below(9); births > 0; --births) {
            const float life = static_cast<float>(1 + random.below(frame < 300 ? 40 : 400)) / 8;
            list.push_back({{random.unit(), random.unit()}, {random.unit(), random.unit()}, life, life, random.unit()});
            pool.add(list.back());
        }
        pool.step(0.125F, {0, -1}, 0.99F, Workers(world));
        for (Particle& particle : list) {
            particle.velocity = (particle.velocity + Vec2(0, -1)) * 0.99F;
            particle.position += particle.velocity * 0.125F;
            particle.remaining -= 0.125F;
        }
        std::erase_if(list, [](const Particle& particle) { return particle.remaining <= 0; });

        ASSERT_EQ(pool.size(), list.size());
        auto next = list.begin();
        const auto numbers = [](const Particle& p) {
            return std::tuple(p.position, p.velocity, p.remaining, p.size_start);
        };
        pool.each([&](const Particle& particle) { EXPECT_EQ(numbers(particle), numbers(*next++)); });
    }
}

TEST(Particles, AreLitUnlessTheirEntityIsUnlit) {
    for (const bool unlit : {false, true}) {
        Emitting game(one, unlit ? R"("unlit": {},)" : "");
        game.run(1);
        ASSERT_EQ(game.quads().size(), 1);
        EXPECT_EQ(game.picture().paints.at(game.quads()[0].paint).unlit, unlit);
    }
}

TEST(Particles, TheSeedDecidesThem) {
    const auto first = [](std::uint64_t seed) {
        Emitting game(R"("burst_count": 1)", {}, seed);
        game.run(5);
        return game.all()[0].position;
    };
    EXPECT_EQ(first(1), first(1));
    EXPECT_NE(first(1), first(2));
}

TEST(Particles, ASavedEmitterComesBackWithItsParticles) {
    Emitting game(R"("emission_rate": 99)"), copy("");
    game.run(80);
    ASSERT_TRUE(copy.load(save_scene(game.app).text));
    copy.entity = copy.world.find("P");
    EXPECT_EQ(reflect::hash(copy.emitter()), reflect::hash(game.emitter()));
    EXPECT_EQ(copy.emitter().particles.size(), game.emitter().alive);
}

TEST(Particles, BadFieldsAreRefusedByName) {
    Emitting game("");
    EXPECT_THAT(lines(game.load(R"({"entities": [{"components": {"particle_emitter": {"max_particles": 4000001,
                    "lifetime": [-1, 1], "particles": {"columns": [[1], [], [], [], [], [], [], [], []]}}}}]})")
                          .diagnostics),
                ElementsAre(testing::AllOf(HasSubstr("max_particles"), HasSubstr("4000000")), HasSubstr("lifetime[0]"),
                            HasSubstr("columns of one length")));
}

TEST(Particles, AFieldThatCodeSpoilsStopsThemWithOneWarning) {
    Emitting game(one);
    game.run(2);
    const Logged logged;
    game.edit().drag = NAN;
    game.run(3);
    EXPECT_THAT(logged.all, ElementsAre(HasSubstr("particle_emitter.drag")));
    EXPECT_TRUE(game.quads().empty());
    game.edit().drag = 0;
    game.run(1);
    EXPECT_THAT(game.all()[0].position, is_near(200 / 60., 0, 0.01));
}

TEST(ParticleFiles, GiveTheFieldsThatTheSceneDoesNotAndAreNotCopiedIntoASave) {
    Emitting game("");
    game.files.write("fire.particle", R"({"emission_rate": 80, "z_order": 5, "drag": 1})");
    game.files.write("ice.particle", R"({"emission_rate": 5, "drag": 2})");
    game.start(R"("particle_source": "fire.particle", "emission_rate": 20)");
    const auto fields = [&] {
        return std::tuple(game.emitter().emission_rate, game.emitter().z_order, game.emitter().drag);
    };
    EXPECT_EQ(fields(), std::tuple(20, 5, 1));

    game.edit().drag = 3;
    EXPECT_EQ(parse(save_scene(game.app).text)["entities"].items()[0]["components"]["particle_emitter"],
              parse(R"({"particle_source": "fire.particle", "emission_rate": 20, "drag": 3, "alive": 0})"));
    game.edit().particle_source = "ice.particle";
    game.run(1);
    EXPECT_EQ(fields(), std::tuple(20, 0, 3));
}

TEST(ParticleFiles, ABadOneIsReportedOnceWithItsPlace) {
    Emitting game("");
    game.files.write("bad.particle", "{\"dreg\": 1,\n \"speed\": \"fast\"}");
    const Logged logged;
    game.start(R"("particle_source": "bad.particle")");
    game.run(3);
    EXPECT_THAT(logged.all, ElementsAre(HasSubstr(R"(bad.particle:1:2: unknown field "dreg" (did you mean "drag"?))"),
                                        HasSubstr("bad.particle:2:11: speed: expected a list of 2 numbers")));
}

} // namespace
