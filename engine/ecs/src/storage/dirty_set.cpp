#include <orrery/ecs/detail/dirty_set.hpp>

#include <atomic>
#include <span>

namespace orrery::detail {
namespace {

std::uint64_t bit(std::size_t place) {
    return std::uint64_t{1} << place % 64;
}

// Reading first saves the locked instruction, and keeps threads from taking the line from each other.
void raise(std::uint64_t& word, std::uint64_t bits) {
    const std::atomic_ref shared(word);
    if ((shared.load(std::memory_order_relaxed) & bits) == 0) shared.fetch_or(bits, std::memory_order_relaxed);
}

} // namespace

void DirtySet::grow(std::size_t extent) {
    groups_.resize(extent / (std::size_t{64} * 64) + 1);
    slots_.resize(groups_.size() * 64);
}

void DirtySet::set_recent() {
    for (const std::uint32_t slot : std::span(recent_).subspan(std::exchange(recent_room_, recent_capacity))) {
        const std::size_t word = slot / 64;
        if (word >= slots_.size()) continue;
        slots_[word] |= bit(slot);
        groups_[word / 64] |= bit(word);
    }
}

void DirtySet::mark_shared(Entity entity) {
    const std::size_t word = entity.index() / 64;
    if (word >= slots_.size()) return;
    raise(slots_[word], bit(entity.index()));
    raise(groups_[word / 64], bit(word));
}

void DirtySet::mark_words(const std::vector<std::uint64_t>& words) {
    cover(words.size() * 64);
    for (std::size_t word = 0; word < words.size(); ++word) {
        slots_[word] |= words[word];
        if (words[word] != 0) groups_[word / 64] |= bit(word);
    }
}

} // namespace orrery::detail
