// The systems that fill the sound packet. Each is a module of its own, and none needs a sound library or a device.
#pragma once

#include <orrery/app/app.hpp>
#include <orrery/sound/audio_source.hpp>
#include <orrery/sound/sound_packet.hpp>

namespace orrery {

/// All of those below, in their order.
void sound(App& app);

/// What the others need: the SoundPacket, the resource `audio` and the component `audio_listener`.
/// `SoundBegin`, in the phase `OnSound` after OnStore, empties the packet and places the ears.
void sound_core(App& app);
/// `AudioSources`, in OnSound: starts each AudioSource that has `auto_play`, and adds and advances those that play.
void audio_source_system(App& app);
/// `OneShots`, in OnSound: plays a clip to its end for each PlaySound.
void one_shot_system(App& app);

} // namespace orrery
