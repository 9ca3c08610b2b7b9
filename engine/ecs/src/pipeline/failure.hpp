#pragma once

#include <exception>
#include <string>

namespace orrery::detail {

class System;

/// An exception, and the system that it left.
struct Failure {
    System* system = nullptr;
    std::exception_ptr error;

    explicit operator bool() const { return system != nullptr; }
    /// Throws it as a SystemError.
    [[noreturn]] void raise() const;
};

/// An Error that says where the exception being handled came from, and has that one nested in it.
std::exception_ptr with_context(const std::string& context);

} // namespace orrery::detail
