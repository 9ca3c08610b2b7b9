#pragma once

#include <exception>
#include <utility>

namespace orrery::detail {

/// For work that goes on after an exception, and throws the first at its end.
class FirstError {
public:
    void keep(std::exception_ptr error = std::current_exception()) {
        if (!error_) error_ = std::move(error);
    }
    /// Throws what was kept, if anything, and forgets it.
    void raise() {
        if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
    }

private:
    std::exception_ptr error_;
};

} // namespace orrery::detail
