#pragma once

#include <stdexcept>

namespace orrery::cli {

/// A fault in the command line, as opposed to the content that it names.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

} // namespace orrery::cli
