#pragma once

#include "game.hpp"
#include "scratch.hpp"

#include <orrery/app/log.hpp>
#include <orrery/particles.hpp>
#include <orrery/view_2d.hpp>

/// A game whose first entity is an emitter.
struct Emitting : Game {
    explicit Emitting(const std::string& fields, const std::string& others = {}, std::uint64_t seed = 0) {
        app.import(orrery::view_2d).import(orrery::particles);
        world.set_seed(seed);
        if (fields.empty()) return;
        start(fields, others);
    }

    void start(const std::string& fields, const std::string& others = {}) {
        const auto scene = files.write("main.scene", R"({"entities": [{"name": "P", "components": {)" + others +
                                                         R"("particle_emitter": {)" + fields + "}}}]}");
        EXPECT_THAT(lines(load_game(app, scene).diagnostics), testing::IsEmpty());
        entity = world.find("P");
    }
    void run(int frames, double dt = 1.0 / 60) {
        for (int frame = 0; frame < frames; ++frame) world.progress(dt);
    }
    const orrery::ParticleEmitter& emitter() const { return world.get<const orrery::ParticleEmitter>(entity); }
    orrery::ParticleEmitter& edit() { return world.get<orrery::ParticleEmitter>(entity); }
    std::vector<orrery::Particle> all() const {
        std::vector<orrery::Particle> found;
        emitter().particles.each([&](const orrery::Particle& particle) { found.push_back(particle); });
        return found;
    }
    const orrery::Picture2D& picture() const { return world.resource<orrery::FramePacket>().flat; }
    std::span<const orrery::Quad> quads() const { return picture().views.back().list.quads(); }

    Scratch files;
    orrery::Entity entity;
};
