#include "pipeline/failure.hpp"

#include "pipeline/system.hpp"

#include <orrery/ecs/error.hpp>

#include <new>

std::string orrery::message_of(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const std::bad_alloc&) {
        return "out of memory";
    } catch (const std::exception& caught) {
        return caught.what();
    } catch (...) {
        return "it threw something that is not a std::exception";
    }
}

namespace orrery::detail {

void Failure::raise() const {
    try {
        std::rethrow_exception(error);
    } catch (...) {
        throw SystemError(system->name(), message_of(error));
    }
}

std::exception_ptr with_context(const std::string& context) {
    try {
        std::throw_with_nested(Error(context + ": " + message_of(std::current_exception())));
    } catch (...) {
        return std::current_exception();
    }
}

} // namespace orrery::detail
