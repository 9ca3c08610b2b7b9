#include <orrery/app/saved_state.hpp>
#include <orrery/assets.hpp>
#include <orrery/ecs/res.hpp>
#include <orrery/sound.hpp>
#include <orrery/view.hpp>

namespace orrery {
namespace {

using Sources = Query<Entity, Mut<AudioSource>>;

// A source that is not playing holds its clip too, so that a damaged one is reported early and none is read late.
void fetch_clip(Mut<AudioSource> source, const Assets& assets) {
    if (source->memo.clip_id == source->clip_id && (source->memo.clip || !source->playing)) return;
    source.write().memo = {.clip_id = source->clip_id,
                           .clip = source->clip_id.empty() ? nullptr : assets.get<SoundClip>(source->clip_id)};
}

void fetch_clips(Sources sources, Res<const Assets> assets) {
    for (const auto [entity, source] : sources) fetch_clip(source, *assets);
}

/// What a file keeps of a source's memo, so that its sound goes on under the same id.
struct SavedVoice {
    Entity entity;
    std::uint64_t id = 0;
};

void list_voices(World& world, std::vector<SavedVoice>& voices) {
    voices.clear();
    for (const auto [entity, source] : world.query<Entity, const AudioSource>())
        if (source.memo.entity == entity && source.memo.time == source.time && source.memo.clip_id == source.clip_id)
            voices.push_back({entity, source.memo.id});
}

// These two go past the tracking of changes, which must not report one that the saved game never had.

void resume_voices(World& world, const std::vector<SavedVoice>& voices) {
    for (const auto [entity, id] : voices) {
        const AudioSource* const source = world.alive(entity) ? world.try_get<const AudioSource>(entity) : nullptr;
        if (!source) continue;
        auto& memo = const_cast<AudioSource::Memo&>(source->memo);
        memo.entity = entity;
        memo.id = id;
        memo.time = source->time;
    }
}

void fetch_clips_again(World& world) {
    for (const auto [entity, source] : world.query<Entity, const AudioSource>()) {
        if (source.clip_id.empty()) continue;
        auto& memo = const_cast<AudioSource::Memo&>(source.memo);
        memo.clip_id = source.clip_id;
        memo.clip = world.resource<Assets>().get<SoundClip>(source.clip_id);
    }
}

void advance(Entity entity, AudioSource& source, Heard heard, SoundPacket& packet) {
    if (source.timed_clip != source.clip_id) source.seek(source.timed_clip.empty() ? source.time : 0);
    // If the time is not the one that this system left, there was a seek. A copy of a source is another sound too.
    AudioSource::Memo& memo = source.memo;
    if (memo.entity != entity || memo.time != source.time) memo.id = packet.new_id();

    const std::optional<double> next =
        packet.add({.id = memo.id,
                    .clip = memo.clip,
                    .time = source.time,
                    .gain = source.volume * heard.gain,
                    .pan = heard.pan,
                    .pitch = source.pitch * (source.follows_time ? packet.time_scale : 1),
                    .looping = source.looping});
    source.playing = next.has_value();
    memo.time = source.time = next.value_or(0);
    memo.entity = next ? entity : Entity();
}

// It writes only sources that play, so one at rest is not reported to tracked sets.
void play_sources(Sources sources, Res<SoundPacket> packet, Res<const Assets> assets, Res<const DrawnPoses> drawn,
                  Poses poses) {
    for (const auto [entity, source] : sources) {
        if (source->auto_play && !source->started) source.write().play();
        fetch_clip(source, *assets);
        if (!source->playing) continue;
        const Heard heard = source->spatial ? packet->ears.hear(drawn->of(entity, poses)[3], source->min_distance,
                                                                source->max_distance, source->pan_width)
                                            : Heard{};
        advance(entity, source.write(), heard, *packet);
    }
}

} // namespace

void AudioSource::Memo::describe(reflect::Describe<Memo>& type) {
    type.field(&Memo::clip).transient();
}

void AudioSource::describe(reflect::Describe<AudioSource>& type) {
    type.category("Audio").doc("Plays a clip, everywhere or from the entity's place.");
    type.field(&AudioSource::clip_id).asset("sound").doc("A WAV, Ogg, FLAC or MP3 file.");
    type.field(&AudioSource::volume).range(0).doc("Multiplies the samples. Above 16 counts as 16.");
    type.field(&AudioSource::pitch)
        .range(0)
        .doc("The speed: 2 is an octave up, and 0 stands still. Above 16 counts as 16.");
    type.field(&AudioSource::looping).doc("Goes on from the start without a gap.");
    type.field(&AudioSource::auto_play).doc("Starts by itself, once.");
    type.field(&AudioSource::spatial).doc("Fades with distance, and is heard from its side.");
    type.field(&AudioSource::min_distance).range(0).doc("Within it the sound is full. Pixels in 2D, and metres in 3D.");
    type.field(&AudioSource::max_distance).range(0).doc("From there on it is silent.");
    type.field(&AudioSource::pan_width).range(0).doc("So far to one side, it is heard from that side alone.");
    type.field(&AudioSource::follows_time).doc("Slows down and pauses with the game. If not, it plays in real time.");
    type.field(&AudioSource::playing).reported().doc("Becomes false at the end of the clip.");
    type.field(&AudioSource::time).range(0).reported().doc("Seconds into the clip. Setting it is a seek.");
    type.field(&AudioSource::started).hidden();
    type.field(&AudioSource::timed_clip).hidden();
    type.field(&AudioSource::memo).transient();
}

void audio_source_system(App& app) {
    app.import(sound_core);
    app.component<AudioSource>("audio_source");
    app.run_after_load(app.system<fetch_clips>("FetchClips").manual());
    SavedState::of(app).add<std::vector<SavedVoice>>(
        "voices", [&app](auto& voices) { list_voices(app.world(), voices); },
        [&app](const auto& voices) { resume_voices(app.world(), voices); });
    SavedState::of(app).after_restore([&app](Restored from) {
        if (from == Restored::FromFile) fetch_clips_again(app.world());
    });
    app.system<play_sources>("AudioSources").phase(app.world().find_phase("OnSound"));
}

} // namespace orrery
