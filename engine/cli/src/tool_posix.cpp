#include "tool.hpp"

#include <orrery/ecs/error.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <ostream>

namespace orrery::cli {
namespace {

/// Starts it with both outputs on `output`. Returns 0 or an errno.
int start(pid_t& child, std::vector<std::string>& command, int output) {
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (std::string& word : command) words.push_back(word.data());
    words.push_back(nullptr);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    // This program ignores these two, which a child would inherit.
    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGPIPE);
    sigaddset(&restored, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    const int failure = posix_spawnp(&child, words[0], &files, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

} // namespace

bool run_tool(std::vector<std::string> command, std::ostream& output) {
    const auto refuse = [&](int cause) {
        throw Error("cannot start " + command[0] + ": " + std::generic_category().message(cause));
    };
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) refuse(errno);
    pid_t child = 0;
    const int failure = start(child, command, ends[1]);
    close(ends[1]);
    char block[4096];
    for (ssize_t count = 0; (count = read(ends[0], block, sizeof block)) > 0 || (count < 0 && errno == EINTR);)
        if (count > 0) output.write(block, count).flush();
    close(ends[0]);
    if (failure != 0) refuse(failure);

    int status = 0;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR) return false;
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

std::filesystem::path program_file() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

} // namespace orrery::cli
