#pragma once

#include <cstdint>
#include <vector>

namespace orrery::detail {

/// Maps the address of a compile-time description to what a world made of it. Each comes with a constant hash, so a
/// look-up is two loads and a compare, and needs no counter that shared libraries would have to agree on.
class TypeMap {
public:
    struct Entry {
        const void* key = nullptr;
        void* value = nullptr;
        std::uint64_t hash = 0;
    };

    TypeMap() : entries_(mask_ + 1) {}

    /// Where a key nearly always is.
    const Entry& first_try(std::uint64_t hash) const { return entries_[hash & mask_]; }
    /// Null if it is not there.
    void* find(const void* key, std::uint64_t hash) const {
        for (std::size_t i = hash;; ++i) {
            const Entry& entry = entries_[i & mask_];
            if (entry.key == key) [[likely]]
                return entry.value;
            if (!entry.key) return nullptr;
        }
    }
    void insert(const void* key, std::uint64_t hash, void* value);

private:
    std::size_t mask_ = 255;
    std::size_t size_ = 0;
    std::vector<Entry> entries_;
};

} // namespace orrery::detail
