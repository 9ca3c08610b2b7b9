#pragma once

#include <orrery/ecs/detail/event_base.hpp>
#include <orrery/ecs/detail/param.hpp>

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace orrery::detail {

class Copiers;
struct ChannelImage;

/// One callback on a channel.
struct Listener {
    Listener(const Callback& owned, std::uint64_t from) : callback(owned), first(from) {}
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener() { callback.destroy(callback.function); }

    Callback callback;
    std::uint64_t first; ///< the number of the first event that it gets
    std::atomic<bool> cancelled = false;
};

/// The events of one type that someone has yet to get, in blocks that never move.
class Channel {
public:
    Channel(const TypeInfo& type, const Resource& slot) : type_(&type), slot_(&slot) {}
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;
    ~Channel() { drop_until(end_); }

    const TypeInfo& type() const { return *type_; }
    /// Stands for the channel in the scheduler, and has its name. Null once the world is gone.
    const Resource* slot() const { return slot_; }
    void world_destroyed() { slot_ = nullptr; }
    /// The number of the next event.
    std::uint64_t end() const { return end_; }
    /// The events that some reader has not read.
    EventRange unread() const;

    /// Moves from `event`.
    void push(void* event);
    void* at(std::uint64_t number) const;
    /// Drops what nobody will ask for again. At the end of a frame, that includes all that has been read.
    void trim(bool frame_ended);

    /// Adds to the list, unless every reader is up to date.
    void save(std::vector<ChannelImage>& images, const Copiers& copiers);
    /// With null, leaves nothing unread. Readers are known by their system, and then by the order of their making.
    void restore(const ChannelImage* image);

    std::vector<std::shared_ptr<Listener>> listeners;
    /// Callbacks have had the events before this one.
    std::uint64_t delivered = 0;

private:
    friend class Reader;
    static constexpr std::uint64_t block_size = 256;

    /// Adds an event, which the caller constructs.
    std::byte* push();
    void drop_until(std::uint64_t number);

    const TypeInfo* type_;
    const Resource* slot_;
    std::uint64_t begin_ = 0;
    std::uint64_t end_ = 0;
    std::vector<std::unique_ptr<Buffer>> blocks_; // the first holds `begin_`
    std::vector<std::unique_ptr<Buffer>> spare_blocks_;
    std::vector<Reader*> readers_;
    /// The places of the EventReaders that an image had and the world lacks. Those made before a frame ends take them.
    std::vector<std::uint64_t> vacancies_;
    mutable std::mutex readers_mutex_; // a system on any thread may destroy a reader that it owns
};

/// One reader's place in a channel.
class Reader final : public ParamState {
public:
    /// `system` is the one that it is a parameter of, if any.
    Reader(std::shared_ptr<Channel> channel, const System* system, const Database& database);
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;
    ~Reader() override;

    void before_run() override;
    /// For one that no system owns.
    EventRange read();

    EventRange range; ///< what it read last

private:
    friend class Channel;

    std::shared_ptr<Channel> channel_;
    const System* system_;
    const Database* database_;
    std::uint64_t next_;
    std::uint64_t missed_ = 0;
};

} // namespace orrery::detail
