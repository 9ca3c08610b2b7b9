#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

/// A program that a test runs. It is ended with this object, or if the test dies.
class Child {
public:
    /// The first word is looked for on the PATH. `variables`, as `NAME=value`, are added to the environment.
    explicit Child(std::vector<std::string> command, std::vector<std::string> variables = {});
    Child(const Child&) = delete;
    ~Child();

    void signal(int number) const;
    /// Once it has ended: its exit status, or 128 and the signal.
    std::optional<int> status();
    int wait();
    /// What it has written so far, to standard output and error together.
    std::string output() const;

private:
    int output_;
    pid_t id_;
    std::optional<int> status_;
};

bool is_installed(const std::string& program);

/// Asks until the answer is yes. It gives up only after a time that no working machine needs.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);
