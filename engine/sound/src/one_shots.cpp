#include <orrery/app/saved_state.hpp>
#include <orrery/assets.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/sound.hpp>

#include <algorithm>

namespace orrery {
namespace {

// Far more than can be heard. Without a limit, those that are asked for during a pause would pile up.
constexpr std::size_t max_one_shots = 1024;

struct OneShot {
    PlaySound request;
    PacketSound sound;
};

struct SavedShot {
    PlaySound request;
    std::uint64_t id = 0;
    double time = 0;
};

/// Nothing in the simulation can tell whether these still play, so they are not hashed. Snapshots hold them, or each
/// rollback would start them once more.
struct OneShots {
    std::vector<OneShot> playing;

    void save(std::vector<SavedShot>& saved) const {
        saved.clear();
        for (const auto& [request, sound] : playing) saved.push_back({request, sound.id, sound.time});
    }
    void restore(const std::vector<SavedShot>& saved, const Assets& assets) {
        // The old ones keep their clips loaded until then.
        const std::vector<OneShot> old = std::exchange(playing, {});
        for (const auto& [request, id, time] : saved)
            playing.push_back({request, {.id = id, .clip = assets.get<SoundClip>(request.clip_id), .time = time}});
    }
};

void update(OneShot& shot, const SoundPacket& packet) {
    const PlaySound& request = shot.request;
    const Heard heard = request.position ? packet.ears.hear(*request.position, request.min_distance,
                                                            request.max_distance, request.pan_width)
                                         : Heard{};
    const float gain = request.volume * heard.gain;
    shot.sound.gain = gain > 0 ? gain : 0;
    shot.sound.pan = heard.pan;
    shot.sound.pitch = request.pitch * (request.follows_time ? packet.time_scale : 1);
}

void play_one_shots(Events<PlaySound> requests, Res<OneShots> shots, Res<SoundPacket> packet,
                    Res<const Assets> assets) {
    std::vector<OneShot>& playing = shots->playing;
    for (const PlaySound& request : requests)
        if (!request.clip_id.empty() && request.pitch > 0)
            playing.push_back({request, {.id = packet->new_id(), .clip = assets->get<SoundClip>(request.clip_id)}});
    for (OneShot& shot : playing) update(shot, *packet);

    if (playing.size() > max_one_shots) {
        std::ranges::nth_element(playing, playing.begin() + max_one_shots, std::greater(),
                                 [](const OneShot& shot) { return std::pair(shot.sound.gain, shot.sound.id); });
        playing.resize(max_one_shots);
    }
    for (OneShot& shot : playing) {
        const std::optional<double> next = packet->add(shot.sound);
        shot.sound.time = next.value_or(0);
        shot.sound.ends = !next;
    }
    std::erase_if(playing, [](const OneShot& shot) { return shot.sound.ends; });
}

} // namespace

void one_shot_system(App& app) {
    app.import(sound_core);
    app.event<PlaySound>("play_sound");
    OneShots& shots = app.world().emplace_resource<OneShots>();
    SavedState::of(app).add<std::vector<SavedShot>>(
        "one_shots", [&shots](auto& saved) { shots.save(saved); },
        [&shots, &app](const auto& saved) { shots.restore(saved, app.world().resource<Assets>()); });
    app.world().name_resource<OneShots>("one_shots");
    app.system<play_one_shots>("OneShots").phase(app.world().find_phase("OnSound"));
}

} // namespace orrery
