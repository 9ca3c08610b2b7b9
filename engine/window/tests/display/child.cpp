#include "child.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <stdexcept>
#include <thread>

namespace {

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> all;
    all.reserve(words.size() + 1);
    for (std::string& word : words) all.push_back(word.data());
    all.push_back(nullptr);
    return all;
}

} // namespace

Child::Child(std::vector<std::string> command, std::vector<std::string> variables)
    : output_(memfd_create("output", MFD_CLOEXEC)) {
    for (char** inherited = environ; *inherited; ++inherited) {
        const std::string_view whole = *inherited, name = whole.substr(0, whole.find('=') + 1);
        if (std::ranges::none_of(variables, [&](const std::string& given) { return given.starts_with(name); }))
            variables.emplace_back(whole);
    }
    const std::vector<char*> arguments = pointers_to(command), environment = pointers_to(variables);
    id_ = output_ < 0 ? -1 : fork();
    if (id_ < 0) throw std::runtime_error("cannot start " + command[0]);
    if (id_ != 0) return;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(output_, STDOUT_FILENO);
    dup2(output_, STDERR_FILENO);
    execvpe(arguments[0], arguments.data(), environment.data());
    _exit(127);
}

// Asked first, so that an X server removes its socket.
Child::~Child() {
    if (!status()) signal(SIGTERM);
    if (!eventually([this] { return status().has_value(); })) {
        signal(SIGKILL);
        waitpid(id_, nullptr, 0);
    }
    close(output_);
}

void Child::signal(int number) const {
    if (!status_) kill(id_, number);
}

std::optional<int> Child::status() {
    if (int raw = 0; !status_ && waitpid(id_, &raw, WNOHANG) == id_)
        status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    return status_;
}

int Child::wait() {
    if (!eventually([this] { return status().has_value(); }))
        throw std::runtime_error("the program did not end; it wrote: " + output());
    return *status_;
}

std::string Child::output() const {
    std::string text;
    char block[4096];
    for (ssize_t count = 0; (count = pread(output_, block, sizeof block, std::ssize(text))) > 0;)
        text.append(block, count);
    return text;
}

bool is_installed(const std::string& program) {
    return Child({"sh", "-c", "command -v \"$0\"", program}).wait() == 0;
}

bool eventually(const std::function<bool()>& condition) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 100s;
    for (auto pause = 1ms; !condition(); pause = std::min(2 * pause, 20ms)) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(pause);
    }
    return true;
}
