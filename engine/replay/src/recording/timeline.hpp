#pragma once

#include <orrery/ecs/time.hpp>
#include <orrery/reflect/object.hpp>
#include <orrery/reflect/value.hpp>
#include <orrery/replay/snapshot.hpp>

#include <deque>
#include <vector>

namespace orrery::replay {

/// A rewinder's past: key snapshots, and all frames from the first of them on.
class Timeline {
public:
    struct Event {
        std::size_t place; ///< in the catalog
        reflect::Object value;
    };
    struct Frame {
        double dt = 0;
        TimeSettings settings;
        std::vector<Event> events;
        std::uint64_t hash = 0;
        bool succeeded = true;
    };
    struct Key {
        Snapshot snapshot;
        reflect::Value player_data;
        bool fullscreen = false;
        std::uint64_t hash = 0;
        /// Whether it has a change that the frames before it do not lead to.
        bool pinned = false;
        std::size_t bytes = 0;

        std::uint64_t frame() const { return snapshot.frame(); }
    };

    bool empty() const { return keys_.empty(); }
    std::size_t keys() const { return keys_.size(); }
    std::size_t memory() const { return key_bytes_ + frame_bytes_; }

    // These are for one that is not empty.

    std::uint64_t first() const { return keys_.front().frame(); }
    std::uint64_t last() const { return first() + frames_.size(); }
    /// The one that ends in that state, which is not the first.
    const Frame& frame(std::uint64_t number) const { return frames_[number - first() - 1]; }
    /// The last key that is no later.
    const Key& key_for(std::uint64_t number) const;
    void add(Frame frame);
    void forget_after(std::uint64_t number);

    /// In place of any for its frame.
    void add(Key key);
    /// Drops the key that is missed least from `present`, with `interval` the usual gap. False if none can go.
    bool thin(std::uint64_t present, std::uint64_t interval);
    /// Drops keys and the oldest frames, as seen from the last. False if even one key and its frames are too much.
    bool fit(std::size_t budget, std::uint64_t interval);

private:
    void erase_key(std::size_t place);

    std::vector<Key> keys_;
    std::deque<Frame> frames_;
    std::size_t key_bytes_ = 0, frame_bytes_ = 0;
};

} // namespace orrery::replay
