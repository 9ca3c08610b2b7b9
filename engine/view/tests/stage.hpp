#pragma once

#include <orrery/app/input.hpp>
#include <orrery/app/scoped_sink.hpp>
#include <orrery/components/collider_3d.hpp>
#include <orrery/ecs.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/view.hpp>

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include <limits>

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

inline testing::AssertionResult near(orrery::Vec3 got, orrery::Vec3 wanted, float within = 1e-3F) {
    if (glm::distance(got, wanted) <= within) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "got " << got.x << ", " << got.y << ", " << got.z;
}

inline orrery::Transform at(float x, float y = 0, float z = 0) {
    return {.position = {x, y, z}};
}

/// A world with the view's systems, and what it logs.
class Stage : public testing::Test {
protected:
    using Key = orrery::Key;
    using InputEvent = orrery::InputEvent;

    Stage() { app.import(orrery::hierarchy_transform_system).import(orrery::view_3d); }

    void play(int frames = 1, double dt = 1.0 / 60) {
        for (int i = 0; i < frames; ++i) world.progress(dt);
    }
    /// Plays a frame that has the event.
    void send(const InputEvent& event) {
        orrery::send_input(app, event);
        play();
    }
    void hold(Key key, int frames = 1) {
        orrery::send_input(app, InputEvent::key_down(key));
        play(frames);
        orrery::send_input(app, InputEvent::key_up(key));
    }
    void disable(std::string_view system) { world.disable(world.find_system(system)); }

    /// Stands in for physics: what has a SteppedPose goes along +X by 1 a step.
    void add_stepper() {
        app.system("Step",
                   [](orrery::Transform& transform, orrery::SteppedPose& stepped) {
                       stepped.previous_position = transform.position;
                       stepped.position = transform.position += orrery::Vec3(1, 0, 0);
                   })
            .phase(orrery::FixedUpdate);
    }

    static std::vector<orrery::Instance> instances(const std::vector<orrery::ModelBatch>& batches) {
        std::vector<orrery::Instance> all;
        for (const orrery::ModelBatch& batch : batches) all.append_range(batch.instances);
        return all;
    }
    std::vector<orrery::Instance> meshes() const { return instances(packet.models); }

    std::vector<std::string> logged;
    orrery::App app;
    orrery::World& world = app.import(orrery::view_core).world();
    orrery::FramePacket& packet = world.resource<orrery::FramePacket>();
    orrery::Debug& debug = world.resource<orrery::Debug>();
    const orrery::RenderCounts& counts = world.resource<orrery::RenderCounts>();

private:
    orrery::log::ScopedSink sink_{[this](orrery::log::Level, std::string_view line) { logged.emplace_back(line); }};
};
