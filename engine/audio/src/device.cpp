#include "device.hpp"

#include "quiet.hpp"

#include <orrery/ecs/error.hpp>

namespace orrery::audio {

std::unique_ptr<Device> Device::with_context(ALCdevice* opened, const ALCint* attributes) {
    if (!opened) return nullptr;
    auto made = std::make_unique<Device>();
    made->device_.reset(opened);
    made->context_.reset(alcCreateContext(opened, attributes));
    return made->context_ ? std::move(made) : nullptr;
}

// The limiter turns a mix that is too loud down, where it would otherwise be clipped.

std::unique_ptr<Device> Device::open() {
    const Quiet quiet;
    const ALCint attributes[] = {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, ALC_HRTF_SOFT, ALC_FALSE, 0};
    return with_context(alcOpenDevice(nullptr), attributes);
}

std::unique_ptr<Device> Device::open_loopback(std::uint32_t rate) {
    const Quiet quiet;
    // Floats, because OpenAL adds noise to whole numbers, and silence is to be silent.
    // clang-format off
    const ALCint attributes[] = {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE,
                                 ALC_HRTF_SOFT, ALC_FALSE,
                                 ALC_FREQUENCY, static_cast<ALCint>(rate),
                                 ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
                                 ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT, 0};
    // clang-format on
    std::unique_ptr<Device> made = with_context(alcLoopbackOpenDeviceSOFT(nullptr), attributes);
    if (!made) throw Error("OpenAL cannot mix into memory");
    return made;
}

bool Device::connected() const {
    ALCint answer = ALC_TRUE;
    alcGetIntegerv(device_.get(), ALC_CONNECTED, 1, &answer);
    return answer != ALC_FALSE;
}

void Device::render(std::span<Frame> frames) {
    alcRenderSamplesSOFT(device_.get(), frames.data(), static_cast<ALCsizei>(frames.size()));
}

} // namespace orrery::audio
