// The simulation has to know a clip's length on a server too, which has no decoder. And decoders take a file that is
// cut off for a shorter one. So the containers are read here, as far as those two things need.
#pragma once

#include "bytes.hpp"

#include <orrery/sound/sound_clip.hpp>

namespace orrery::clip {

// Each is given a clip whose `begin` and `end` leave out the tags, and fills in the rest or throws a Fault.

void read_wav(Bytes& bytes, SoundClip& clip);
void read_ogg(Bytes& bytes, SoundClip& clip);
void read_flac(Bytes& bytes, SoundClip& clip);
/// False if it is no MP3, which has no signature to tell that by beforehand.
bool read_mp3(Bytes& bytes, SoundClip& clip);

/// Throws a Fault at that byte if either is out of range.
void set_format(SoundClip& clip, std::uint64_t at, std::uint64_t rate, std::uint64_t channels);
/// The place after any ID3 tags that start there.
std::uint64_t skip_tags(Bytes& bytes, std::uint64_t at);

} // namespace orrery::clip
