#pragma once

#include <exception>
#include <stdexcept>
#include <string>

namespace orrery {

/// What the engine throws. The message names those involved.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// An exception that left a system, or one of its commands. `rethrow_nested()` throws the original.
class SystemError : public Error, public std::nested_exception {
public:
    /// Made while the original is being handled.
    SystemError(const std::string& system, const std::string& cause)
        : Error("system '" + system + "': " + cause), system_(system) {}

    std::string system() const { return system_.what(); }

private:
    std::runtime_error system_; // a string that is copied without throwing
};

/// What an exception says, whatever its type.
std::string message_of(const std::exception_ptr& error);

} // namespace orrery
