#include <orrery/sound/sound_packet.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

/// Not a number gives 0.
template <class T>
T within(T value, T low, T high) {
    return std::isnan(value) ? 0 : std::clamp(value, low, high);
}

} // namespace

Heard Ears::hear(Vec3 point, float min_distance, float max_distance, float pan_width) const {
    glm::dvec3 offset = glm::dvec3(point) - glm::dvec3(position);
    if (flat) offset.z = 0;
    const double distance = glm::length(offset);
    if (!std::isfinite(distance)) return {.gain = 0};

    const double left = distance <= min_distance   ? 1
                        : distance >= max_distance ? 0
                                                   : (max_distance - distance) / (double{max_distance} - min_distance);
    // In 3D the direction alone is enough to pan by. Within a metre it fades, or a sound would flip as it passed.
    const double width = flat ? pan_width : std::min<double>(pan_width, std::max(distance, 1.0));
    const double pan = glm::dot(offset, glm::dvec3(right)) / std::max(width, 0.0);
    return {static_cast<float>(within(left * left, 0.0, 1.0)), static_cast<float>(within(pan, -1.0, 1.0))};
}

std::optional<double> SoundPacket::add(PacketSound sound) {
    if (!sound.clip || sound.clip->frames == 0) return {};
    const double length = sound.clip->seconds();
    if (!(sound.time > 0) || std::isinf(sound.time)) sound.time = 0;
    if (sound.looping) sound.time = std::fmod(sound.time, length);
    if (sound.time >= length) return {};
    if (paused || !(sound.pitch > 0)) return sound.time;

    sound.pitch = std::min(sound.pitch, max_pitch);
    sound.gain = within(std::max(sound.gain, 0.F) * volume, 0.F, max_gain);
    sound.pan = within(sound.pan, -1.F, 1.F);
    const double next = sound.time + seconds * sound.pitch;
    // The frame's length was a float, so a sum of them can fall just short of a clip that they fill exactly.
    sound.ends = !sound.looping && next >= length * (1 - 1e-7);
    const PacketSound& added = sounds_.emplace_back(std::move(sound));
    if (added.ends) return {};
    return added.looping ? std::fmod(next, length) : next;
}

} // namespace orrery
