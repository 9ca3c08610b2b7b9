#pragma once

#include <new>
#include <vector>

namespace bench {

template <class T>
struct CacheAligned {
    using value_type = T;

    CacheAligned() = default;
    template <class U>
    CacheAligned(const CacheAligned<U>&) {}

    T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), std::align_val_t{64})); }
    void deallocate(T* memory, std::size_t) { ::operator delete(memory, std::align_val_t{64}); }
    bool operator==(const CacheAligned&) const = default;
};

/// A baseline's array. It starts on a cache line as Orrery's columns do, so that no vector load straddles two.
template <class T>
using Array = std::vector<T, CacheAligned<T>>;

} // namespace bench
