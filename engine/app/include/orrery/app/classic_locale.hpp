#pragma once

namespace orrery {

/// While it lives, the C library works in the "C" locale on this thread, whatever the program has set. It goes around
/// other people's code that reads, prints or compares by the locale, and costs a few nanoseconds.
class ClassicLocale {
public:
    ClassicLocale();
    ClassicLocale(const ClassicLocale&) = delete;
    ~ClassicLocale();

private:
    void* before_;
};

} // namespace orrery
