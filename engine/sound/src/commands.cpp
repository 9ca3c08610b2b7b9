#include <orrery/app/script_api.hpp>
#include <orrery/sound.hpp>
#include <orrery/sound/commands.hpp>

namespace orrery {
namespace {

float checked_volume(float volume) {
    if (volume < 0) throw Error("volume: expected a number of at least 0");
    return volume;
}

PlaySound one_shot(std::string clip, std::optional<float> volume, std::optional<float> pitch) {
    if (pitch.value_or(1) <= 0) throw Error("pitch: expected a number above 0");
    return {.clip_id = std::move(clip), .volume = checked_volume(volume.value_or(1)), .pitch = pitch.value_or(1)};
}

void play_sound(World& world, std::string clip, std::optional<float> volume, std::optional<float> pitch) {
    world.publish(one_shot(std::move(clip), volume, pitch));
}

void play_sound_at(World& world, std::string clip, float x, float y, std::optional<float> volume,
                   std::optional<float> pitch) {
    PlaySound sound = one_shot(std::move(clip), volume, pitch);
    sound.position = Vec3(x, y, 0);
    world.publish(std::move(sound));
}

} // namespace

void sound_commands(App& app) {
    ScriptApi& api = ScriptApi::of(app.import(one_shot_system));
    api.command("Audio", "play_sound", {"clip", "volume", "pitch"}, "Plays a sound file once, to its end.", play_sound);
    api.command("Audio", "play_sound_at", {"clip", "x", "y", "volume", "pitch"}, "The same, from a place in the world.",
                play_sound_at);
    api.command("Audio", "set_volume", {"volume"}, "Sets the volume of all sound: 1 at first, and 0 for silence.",
                [](World& world, float volume) { world.resource<AudioSettings>().volume = checked_volume(volume); });
    api.command("Audio", "get_volume", {}, "That volume.",
                [](World& world) { return world.resource<const AudioSettings>().volume; });
    api.command("Audio", "play", {"entity"}, "Plays its `audio_source`, from where that was paused.",
                [](World& world, Entity entity) { world.get<AudioSource>(entity).play(); });
    api.command("Audio", "pause", {"entity"}, "Holds its `audio_source` where it is.",
                [](World& world, Entity entity) { world.get<AudioSource>(entity).pause(); });
    api.command("Audio", "stop", {"entity"}, "Ends its `audio_source`, and goes back to the start.",
                [](World& world, Entity entity) { world.get<AudioSource>(entity).stop(); });
}

} // namespace orrery
