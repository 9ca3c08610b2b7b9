// OpenAL is told these things through the environment, which it reads once, as the first device opens.
#include "quiet.hpp"

#include <orrery/audio.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

namespace orrery {

audio::Quiet::Quiet() {
    const char* const level = std::getenv("ALSOFT_LOGLEVEL");
    if (level && std::string_view(level) != "0") return;
    setenv("ALSOFT_LOGLEVEL", "0", 0);
    const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere < 0) return;
    standard_error_ = ::fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3);
    if (standard_error_ >= 0) ::dup2(nowhere, STDERR_FILENO);
    ::close(nowhere);
}

audio::Quiet::~Quiet() {
    if (standard_error_ < 0) return;
    ::dup2(standard_error_, STDERR_FILENO);
    ::close(standard_error_);
}

void forgo_sound_devices() {
    setenv("ALSOFT_DRIVERS", "null", 1);
}

} // namespace orrery
