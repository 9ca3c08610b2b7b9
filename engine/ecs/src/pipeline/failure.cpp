#include "pipeline/failure.hpp"

#include "pipeline/system.hpp"

#include <orrery/ecs/error.hpp>

namespace orrery::detail {
namespace {

std::string current_message() {
    try {
        throw;
    } catch (const std::exception& error) {
        return error.what();
    } catch (...) {
        return "it threw something that is not a std::exception";
    }
}

} // namespace

void Failure::raise() const {
    try {
        std::rethrow_exception(error);
    } catch (...) {
        throw SystemError(system->name(), current_message());
    }
}

std::exception_ptr with_context(const std::string& context) {
    try {
        std::throw_with_nested(Error(context + ": " + current_message()));
    } catch (...) {
        return std::current_exception();
    }
}

} // namespace orrery::detail
