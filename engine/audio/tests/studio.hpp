#pragma once

#include "scratch.hpp"

#include <orrery/app/scoped_sink.hpp>
#include <orrery/audio.hpp>
#include <orrery/components/transform.hpp>
#include <orrery/sound.hpp>

#include <gmock/gmock.h>
#include <sndfile.h>

#include <cmath>
#include <complex>
#include <numbers>

namespace orrery {

inline constexpr int mix_rate = 48'000;

/// A sine in each channel.
struct Tone {
    std::vector<double> hertz{400};
    double seconds = 1;
    int rate = mix_rate;
    int format = SF_FORMAT_WAV | SF_FORMAT_FLOAT;
    double amplitude = 0.5;
    double phase = 0;
};

/// One side of a mix, from -1 to 1.
struct Channel {
    std::vector<double> samples;

    double peak() const {
        double most = 0;
        for (const double sample : samples) most = std::max(most, std::abs(sample));
        return most;
    }
    /// The amplitude of the sine of that frequency in it.
    double at(double hertz) const {
        std::complex<double> sum;
        for (std::size_t i = 0; i < samples.size(); ++i)
            sum += samples[i] * std::polar(1.0, 2 * std::numbers::pi * hertz * static_cast<double>(i) / mix_rate);
        return 2 * std::abs(sum) / static_cast<double>(samples.size());
    }
    /// The greatest step between two samples. For a sine of 400 Hz and 0.5 it is 0.026, and a click is far more.
    double steepest() const {
        double most = 0;
        for (std::size_t i = 1; i < samples.size(); ++i) most = std::max(most, std::abs(samples[i] - samples[i - 1]));
        return most;
    }
};

struct Mix {
    Channel left, right;
};

/// A world with sounds, and a recorder that listens to it.
class Studio : public testing::Test {
protected:
    ~Studio() override { EXPECT_THAT(logged, testing::IsEmpty()); }

    /// Gives the path of a new file.
    std::string write(const Tone& tone) {
        const std::string path = scratch.path / ("clip" + std::to_string(++clips));
        SF_INFO info{.samplerate = tone.rate, .channels = static_cast<int>(tone.hertz.size()), .format = tone.format};
        const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file(sf_open(path.c_str(), SFM_WRITE, &info), sf_close);
        if (!file) throw std::runtime_error(sf_strerror(nullptr));
        std::vector<double> frame;
        for (int i = 0; i < std::lround(tone.seconds * tone.rate); ++i) {
            frame.clear();
            for (const double hertz : tone.hertz)
                frame.push_back(tone.amplitude * std::sin(tone.phase + 2 * std::numbers::pi * hertz * i / tone.rate));
            sf_writef_double(file.get(), frame.data(), 1);
        }
        return path;
    }

    /// Runs frames of a twentieth of a second, and gives their mix. It is added to `whole` too.
    Mix listen(int frames) {
        Mix mix;
        std::vector<std::int16_t> samples(2 * mix_rate / 20);
        while (frames-- > 0) {
            world.progress(0.05);
            recorder.mix(world.resource<SoundPacket>(), samples);
            for (Mix* to : {&mix, &whole})
                for (std::size_t i = 0; i < samples.size(); ++i)
                    (i % 2 == 0 ? to->left : to->right).samples.push_back(samples[i] / 32'768.0);
        }
        return mix;
    }
    /// The same, after a frame in which changes fade in.
    Mix settled(int frames = 2) {
        listen(1);
        return listen(frames);
    }

    Entity loop(const Tone& tone, AudioSource source = {}, Vec3 position = {}) {
        source.clip_id = write(tone);
        source.looping = source.auto_play = true;
        return world.spawn(Transform{.position = position}, source);
    }
    AudioSource& source(Entity entity) { return world.get<AudioSource>(entity); }

    Scratch scratch;
    int clips = 0;
    std::vector<std::string> logged;
    log::ScopedSink sink{[this](log::Level, std::string_view line) { logged.emplace_back(line); }};
    App app;
    World& world = app.import(sound).world();
    Recorder recorder = [] {
        forgo_sound_devices();
        return Recorder(mix_rate);
    }();
    Mix whole;
};

} // namespace orrery
