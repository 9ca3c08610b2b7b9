#pragma once

#include "stream.hpp"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

#include <memory>

namespace orrery::audio {

/// An OpenAL device with its context.
class Device {
public:
    /// The default sound device; null if there is none.
    static std::unique_ptr<Device> open();
    /// One that mixes only when it is asked to render. Throws Error if it cannot be made.
    static std::unique_ptr<Device> open_loopback(std::uint32_t rate);

    /// While this lives, OpenAL's functions on this thread are about that device.
    class Current {
    public:
        explicit Current(const Device& device) { alcSetThreadContext(device.context_.get()); }
        Current(const Current&) = delete;
        ~Current() { alcSetThreadContext(nullptr); }
    };

    /// False once it has been unplugged.
    bool connected() const;
    /// For a loopback device.
    void render(std::span<Frame> frames);

private:
    struct Close {
        void operator()(ALCdevice* device) const { alcCloseDevice(device); }
        void operator()(ALCcontext* context) const { alcDestroyContext(context); }
    };

    static std::unique_ptr<Device> with_context(ALCdevice* opened, const ALCint* attributes);

    std::unique_ptr<ALCdevice, Close> device_;
    std::unique_ptr<ALCcontext, Close> context_;
};

} // namespace orrery::audio
