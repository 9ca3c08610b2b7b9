#pragma once

#include <cstdint>
#include <vector>

namespace orrery::detail {

/// Maps the address of a compile-time description to what a world made of it. Each comes with a constant hash, so the
/// first try is a compare at a fixed offset, and needs no counter that shared libraries would have to agree on.
class TypeMap {
public:
    struct Entry {
        const void* key = nullptr;
        void* value = nullptr;
    };

    /// Where a key is, unless another was put in that place since.
    const Entry& first_try(std::uint64_t hash) const { return places_[hash % place_count]; }
    /// Null if it is not there.
    void* find(const void* key, std::uint64_t hash) const {
        return first_try(hash).key == key ? first_try(hash).value : search(key);
    }
    /// Adds a key, or gives it its place back.
    void put(const void* key, std::uint64_t hash, void* value);
    /// Takes out the keys of these values, which are sorted.
    void erase(const std::vector<void*>& values);

private:
    static constexpr std::size_t place_count = 2048;

    void* search(const void* key) const;

    std::vector<Entry> entries_; // all, by key
    Entry places_[place_count];
};

} // namespace orrery::detail
