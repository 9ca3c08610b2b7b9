#include "workload.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <stdexcept>

namespace bench {

void run_isolated(const std::function<void()>& work, void* result, std::size_t size) {
    int ends[2];
    if (pipe(ends) != 0) throw std::runtime_error("cannot make a pipe");
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        try {
            work();
        } catch (const std::exception& error) {
            std::fprintf(stderr, "bench: %s\n", error.what());
            _exit(1);
        }
        _exit(write(ends[1], result, size) < 0 ? 1 : 0);
    }
    close(ends[1]);
    const bool got = child > 0 && read(ends[0], result, size) == static_cast<ssize_t>(size);
    close(ends[0]);
    if (child > 0) waitpid(child, nullptr, 0);
    if (!got) throw std::runtime_error("it did not finish");
}

} // namespace bench
