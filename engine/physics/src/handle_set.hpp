#pragma once

#include <orrery/reflect/fwd.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace orrery::physics {

/// A bit for each body. It is visited in rising order, whatever the order in which it was filled.
class HandleSet {
public:
    bool contains(std::uint32_t handle) const {
        return handle / 64 < words_.size() && (words_[handle / 64] >> handle % 64 & 1) != 0;
    }
    void insert(std::uint32_t handle) {
        if (handle / 64 >= words_.size()) words_.resize(handle / 64 + 1);
        words_[handle / 64] |= std::uint64_t{1} << handle % 64;
    }
    void erase(std::uint32_t handle) {
        if (handle / 64 < words_.size()) words_[handle / 64] &= ~(std::uint64_t{1} << handle % 64);
    }
    void set(std::uint32_t handle, bool member) { member ? insert(handle) : erase(handle); }
    void clear() { words_.clear(); }
    bool empty() const {
        return std::ranges::all_of(words_, [](std::uint64_t word) { return word == 0; });
    }

    /// `visit` may erase the one that it is given.
    template <class F>
    void each(const F& visit) const {
        for (std::uint32_t word = 0; word < words_.size(); ++word)
            for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1)
                visit(word * 64 + static_cast<std::uint32_t>(std::countr_zero(bits)));
    }

    static void describe(reflect::Describe<HandleSet>& type);

private:
    std::vector<std::uint64_t> words_;
};

} // namespace orrery::physics
