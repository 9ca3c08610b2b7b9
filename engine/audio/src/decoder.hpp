#pragma once

#include "stream.hpp"

#include <orrery/sound/sound_clip.hpp>

#include <memory>

namespace orrery::audio {

/// Decodes the file as it is read, in a fixed amount of memory. Reading does not allocate.
std::expected<std::unique_ptr<Stream>, Diagnostic> open_decoder(const SoundClip& clip);

/// Names the file, and the place at which the stream stopped.
Diagnostic describe_fault(const SoundClip& clip, const Stream& stream);

} // namespace orrery::audio
