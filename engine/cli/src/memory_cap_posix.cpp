#include "commands.hpp"
#include "memory_cap.hpp"

#include <orrery/ecs/workers.hpp>

#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>

namespace orrery::cli {
namespace {

std::size_t memory_cap() {
    rlimit addresses{RLIM_INFINITY}, data{RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &addresses);
    getrlimit(RLIMIT_DATA, &data);
    return std::min(addresses.rlim_cur, data.rlim_cur);
}

void shrink_stacks(std::size_t size) {
    pthread_attr_t attributes;
    if (pthread_getattr_default_np(&attributes) != 0) return;
    std::size_t usual = 0;
    if (pthread_attr_getstacksize(&attributes, &usual) == 0 && size < usual &&
        pthread_attr_setstacksize(&attributes, size) == 0)
        pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
}

} // namespace

void fit_memory_cap(Stacks stacks) {
    constexpr std::size_t mebibyte = 1 << 20, arena = 64 * mebibyte, least_stack = 2 * mebibyte;
    const std::size_t cap = memory_cap();
    if (cap == RLIM_INFINITY) return;
    if (stacks == Stacks::Shrink) shrink_stacks(std::max(cap / 4 / max_threads / mebibyte * mebibyte, least_stack));
    mallopt(M_ARENA_MAX, static_cast<int>(std::clamp<std::size_t>(cap / 8 / arena, 1, max_threads)));
}

void exit_when_out_of_memory(const std::string& program_name) {
    static char message[256]; // as there may be no memory to make it then, and statics may have been destroyed
    std::snprintf(message, sizeof message, "%.200s: error: out of memory\n", program_name.c_str());
    static const std::terminate_handler usual = std::set_terminate([] {
        try {
            if (const std::exception_ptr error = std::current_exception()) std::rethrow_exception(error);
        } catch (const std::bad_alloc&) {
            std::fputs(message, stderr);
            std::_Exit(exit_failed);
        } catch (...) { // NOLINT(bugprone-empty-catch): the usual handler describes it
        }
        usual();
    });
}

} // namespace orrery::cli
