#pragma once

#include <orrery/ecs/detail/huge_pages.hpp>

#include <new>
#include <vector>

namespace bench {

template <class T>
struct CacheAligned {
    using value_type = T;

    CacheAligned() = default;
    template <class U>
    CacheAligned(const CacheAligned<U>&) {}

    T* allocate(std::size_t count) {
        void* const memory = ::operator new(count * sizeof(T), std::align_val_t{64});
        orrery::detail::prefer_huge_pages(memory, count * sizeof(T));
        return static_cast<T*>(memory);
    }
    void deallocate(T* memory, std::size_t) { ::operator delete(memory, std::align_val_t{64}); }
    bool operator==(const CacheAligned&) const = default;
};

/// A baseline's array. Like Orrery's columns it starts on a cache line, and asks for huge pages if it is large.
template <class T>
using Array = std::vector<T, CacheAligned<T>>;

} // namespace bench
