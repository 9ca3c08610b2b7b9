#include "recording/timeline.hpp"

#include "footprint.hpp"

#include <orrery/reflect/type_of.hpp>

#include <algorithm>
#include <limits>

namespace orrery::replay {
namespace {

std::size_t size_of(const Timeline::Frame& frame) {
    std::size_t bytes = sizeof frame + frame.events.capacity() * sizeof(Timeline::Event);
    for (const Timeline::Event& event : frame.events) bytes += footprint(event.value.type(), event.value.data());
    return bytes;
}

} // namespace

const Timeline::Key& Timeline::key_for(std::uint64_t number) const {
    return *std::prev(std::ranges::upper_bound(keys_, number, {}, &Key::frame));
}

void Timeline::add(Frame frame) {
    frame_bytes_ += size_of(frames_.emplace_back(std::move(frame)));
}

void Timeline::forget_after(std::uint64_t number) {
    while (keys_.back().frame() > number) erase_key(keys_.size() - 1);
    for (; last() > number; frames_.pop_back()) frame_bytes_ -= size_of(frames_.back());
}

void Timeline::add(Key key) {
    const std::size_t place = std::ranges::lower_bound(keys_, key.frame(), {}, &Key::frame) - keys_.begin();
    if (place < keys_.size() && keys_[place].frame() == key.frame()) erase_key(place);
    key.bytes = key.snapshot.memory() + footprint(reflect::type_of<reflect::Value>(), &key.player_data);
    key_bytes_ += key.bytes;
    keys_.insert(keys_.begin() + static_cast<std::ptrdiff_t>(place), std::move(key));
}

// The gap that a key would leave is weighed against its distance, so gaps come to grow in step with that.
bool Timeline::thin(std::uint64_t present, std::uint64_t interval) {
    std::size_t best = 0;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 1; i < keys_.size(); ++i) {
        const std::uint64_t at = keys_[i].frame();
        const std::uint64_t gap = (i + 1 < keys_.size() ? keys_[i + 1].frame() : last()) - keys_[i - 1].frame();
        const std::uint64_t distance = std::max(at, present) - std::min(at, present);
        const double loss = static_cast<double>(gap) / (static_cast<double>(distance) + static_cast<double>(interval));
        if (keys_[i].pinned || loss >= least) continue;
        best = i;
        least = loss;
    }
    if (best != 0) erase_key(best);
    return best != 0;
}

bool Timeline::fit(std::size_t budget, std::uint64_t interval) {
    while (memory() > budget) {
        // A second key is what lets the oldest frames go later.
        if (keys_.size() > 2 && frame_bytes_ <= budget / 2 && thin(last(), interval)) continue;
        if (keys_.size() == 1) return false;
        for (std::uint64_t count = keys_[1].frame() - first(); count > 0; --count) {
            frame_bytes_ -= size_of(frames_.front());
            frames_.pop_front();
        }
        erase_key(0);
    }
    return true;
}

void Timeline::erase_key(std::size_t place) {
    key_bytes_ -= keys_[place].bytes;
    keys_.erase(keys_.begin() + static_cast<std::ptrdiff_t>(place));
}

} // namespace orrery::replay
