#include "jolt/allocator.hpp"

#include "jolt/jolt.hpp"

#include <cstdlib>
#include <exception>
#include <new>

namespace orrery::physics {
namespace {

void* or_terminate(void* block, std::size_t size) {
    if (block || size == 0) return block;
    try {
        throw std::bad_alloc();
    } catch (...) {
        std::terminate();
    }
}

} // namespace

void register_allocator() {
    JPH::Allocate = [](std::size_t size) { return or_terminate(std::malloc(size), size); };
    JPH::Reallocate = [](void* block, std::size_t, std::size_t size) {
        return or_terminate(std::realloc(block, size), size);
    };
    JPH::AlignedAllocate = [](std::size_t size, std::size_t alignment) {
        void* block = nullptr;
        return or_terminate(posix_memalign(&block, alignment, size) == 0 ? block : nullptr, size);
    };
    JPH::Free = JPH::AlignedFree = [](void* block) { std::free(block); };
}

} // namespace orrery::physics
