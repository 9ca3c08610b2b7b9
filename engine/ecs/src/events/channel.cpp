#include "events/channel.hpp"

#include "pipeline/system.hpp"

#include <orrery/ecs/error.hpp>
#include <orrery/ecs/events.hpp>

#include <algorithm>
#include <utility>

namespace orrery::detail {

std::byte* Channel::push() {
    if (end_ / block_size == begin_ / block_size + blocks_.size()) {
        if (spare_blocks_.empty()) spare_blocks_.emplace_back(std::make_unique<Buffer>(*type_))->reserve(block_size, 0);
        blocks_.push_back(std::move(spare_blocks_.back()));
        spare_blocks_.pop_back();
    }
    return blocks_.back()->at(end_++ % block_size);
}

void Channel::push(void* event) {
    push();
    blocks_.back()->construct((end_ - 1) % block_size, event);
}

void* Channel::at(std::uint64_t number) const {
    if (number < begin_ || number >= end_)
        throw Error("an event is used after the frame or the read that it came with");
    return blocks_[number / block_size - begin_ / block_size]->at(number % block_size);
}

void Channel::drop_until(std::uint64_t number) {
    auto block = blocks_.begin();
    while (begin_ < number) {
        const std::uint64_t count = std::min(number - begin_, block_size - begin_ % block_size);
        (*block)->destroy(begin_ % block_size, count);
        begin_ += count;
        if (begin_ % block_size == 0) spare_blocks_.push_back(std::move(*block++));
    }
    blocks_.erase(blocks_.begin(), block);
}

EventRange Channel::unread() const {
    const std::scoped_lock lock(readers_mutex_);
    std::uint64_t first = end_;
    for (const Reader* reader : readers_) first = std::min(first, reader->next_);
    for (const std::uint64_t place : vacancies_) first = std::min(first, place);
    return {this, first, end_};
}

void Channel::trim(bool frame_ended) {
    std::erase_if(listeners, [](const auto& listener) { return listener->cancelled.load(); });
    std::uint64_t needed = delivered;
    {
        const std::scoped_lock lock(readers_mutex_);
        if (frame_ended) vacancies_.clear();
        for (const std::uint64_t place : vacancies_) needed = std::min(needed, place);
        for (Reader* reader : readers_) {
            if (end_ - reader->next_ > max_event_backlog && reader->system_ && reader->system_->dormant()) {
                reader->missed_ += end_ - max_event_backlog - reader->next_;
                reader->next_ = end_ - max_event_backlog;
            }
            if (frame_ended || reader->system_) reader->range.begin = reader->range.end = reader->next_;
            needed = std::min(needed, reader->range.begin);
        }
    }
    drop_until(needed);
}

void* event_at(const Channel& channel, std::uint64_t number) {
    return channel.at(number);
}

Reader::Reader(std::shared_ptr<Channel> channel, const System* system, const Database& database)
    : range{channel.get(), channel->end(), channel->end()},
      channel_(std::move(channel)),
      system_(system),
      database_(&database),
      next_(channel_->end()) {
    const std::scoped_lock lock(channel_->readers_mutex_);
    channel_->readers_.push_back(this);
    if (std::vector<std::uint64_t>& vacancies = channel_->vacancies_; !system && !vacancies.empty()) {
        range.begin = range.end = next_ = vacancies.front();
        vacancies.erase(vacancies.begin());
    }
}

Reader::~Reader() {
    const std::scoped_lock lock(channel_->readers_mutex_);
    std::erase(channel_->readers_, this);
}

void Reader::before_run() {
    range = {channel_.get(), std::exchange(next_, channel_->end()), channel_->end(), std::exchange(missed_, 0)};
}

EventRange Reader::read() {
    if (channel_->slot()) database_->require_unlocked("read events");
    before_run();
    return range;
}

} // namespace orrery::detail
