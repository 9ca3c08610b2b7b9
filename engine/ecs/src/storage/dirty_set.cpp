#include <orrery/ecs/detail/dirty_set.hpp>

#include <atomic>

namespace orrery::detail {
namespace {

// Reading first saves the locked instruction, and keeps threads from taking the line from each other.
void raise(std::uint64_t& word, std::uint64_t bit) {
    const std::atomic_ref shared(word);
    if ((shared.load(std::memory_order_relaxed) & bit) == 0) shared.fetch_or(bit, std::memory_order_relaxed);
}

} // namespace

void DirtySet::grow(std::size_t extent) {
    groups_.resize(extent / (std::size_t{64} * 64) + 1);
    slots_.resize(groups_.size() * 64);
    words_ = slots_.size();
}

void DirtySet::mark_shared(Entity entity) {
    const std::size_t word = entity.index() / 64;
    if (word >= words_) return;
    raise(slots_[word], bit(entity.index()));
    raise(groups_[word / 64], bit(word));
}

} // namespace orrery::detail
