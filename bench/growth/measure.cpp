#include "measure.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <stdexcept>

namespace growth {

Cost measure(const std::filesystem::path& folder, std::vector<std::string> arguments, int highest_status) {
    arguments.insert(arguments.begin(), ORRERY_PROGRAM);
    std::vector<char*> words;
    words.reserve(arguments.size() + 1);
    for (std::string& word : arguments) words.push_back(word.data());
    words.push_back(nullptr);

    const pid_t child = fork();
    if (child == 0) {
        const int log = chdir(folder.c_str()) == 0 ? creat("log.txt", 0666) : -1;
        if (log >= 0 && dup2(log, STDOUT_FILENO) >= 0 && dup2(log, STDERR_FILENO) >= 0) execv(words[0], words.data());
        _exit(127);
    }
    int status = 0;
    rusage used{};
    if (child < 0 || wait4(child, &status, 0, &used) != child || !WIFEXITED(status) ||
        WEXITSTATUS(status) > highest_status)
        throw std::runtime_error("`orrery " + arguments[1] + "` failed; see " + (folder / "log.txt").string());
    const auto seconds = [](timeval time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    return {seconds(used.ru_utime) + seconds(used.ru_stime), static_cast<double>(used.ru_maxrss) / 1024};
}

} // namespace growth
