#include <orrery/sound.hpp>

namespace orrery {

void sound(App& app) {
    app.import(sound_core).import(audio_source_system).import(one_shot_system);
}

} // namespace orrery
