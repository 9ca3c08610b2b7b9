#pragma once

#include <cstdint>
#include <iterator>
#include <random>
#include <string>

namespace orrery::fuzz {

/// Random choices that are the same for a seed with any standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    std::size_t below(std::size_t limit) { return engine_() % limit; }
    bool one_in(std::size_t odds) { return below(odds) == 0; }
    /// `items` must not be empty.
    auto& pick(auto& items) { return items[below(std::size(items))]; }

private:
    std::mt19937_64 engine_;
};

/// Changes, adds or removes a few bytes. Each program defines it.
void mutate_bytes(std::string& bytes, Dice& dice);

/// Repeats, removes or moves an item, or now and then removes them all.
void mutate_list(auto& items, Dice& dice) {
    if (items.empty()) return;
    if (dice.one_in(10)) return items.clear();
    const std::size_t from = dice.below(items.size()), way = dice.below(3);
    auto item = items[from];
    if (way != 0) items.erase(items.begin() + from);
    if (way != 1) items.insert(items.begin() + dice.below(items.size() + 1), std::move(item));
}

} // namespace orrery::fuzz
