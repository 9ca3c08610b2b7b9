// Unread events in an image of their world.
#include "events/channel.hpp"
#include "pipeline/system.hpp"

#include <orrery/ecs/detail/world_image.hpp>
#include <orrery/ecs/world.hpp>

#include <algorithm>

namespace orrery::detail {

void Channel::save(std::vector<ChannelImage>& images, const Copiers& copiers) {
    const std::uint64_t first = unread().begin;
    if (first == end_) return;
    const Copier copier = type_->move ? copiers.of_event(slot_->name) : Copier{};
    ChannelImage& image = images.emplace_back(ChannelImage{this, Copies(*type_, copier), {}});
    for (std::uint64_t number = first; number < end_; ++number) image.events.append(at(number), 1);
    for (const Reader* reader : readers_)
        image.readers.push_back(
            {reader->system_ ? reader->system_->name() : "", end_ - reader->next_, reader->missed_});
    for (const std::uint64_t place : vacancies_) image.readers.push_back({"", end_ - place, 0});
}

void Channel::restore(const ChannelImage* image) {
    drop_until(end_);
    vacancies_.clear();
    std::vector<const ReaderImage*> unclaimed;
    if (image) {
        for (std::size_t i = 0; i < image->events.size(); ++i) image->events.copy_to(push(), i, 1);
        for (const ReaderImage& reader : image->readers) unclaimed.push_back(&reader);
    }
    delivered = end_;
    for (Reader* reader : readers_) {
        const std::string_view system = reader->system_ ? std::string_view(reader->system_->name()) : "";
        const auto saved = std::ranges::find(unclaimed, system, &ReaderImage::system);
        reader->next_ = end_;
        reader->missed_ = 0;
        if (saved != unclaimed.end()) {
            reader->next_ -= (*saved)->unread;
            reader->missed_ = (*saved)->missed;
            unclaimed.erase(saved);
        }
        reader->range.begin = reader->range.end = reader->next_;
    }
    for (const ReaderImage* saved : unclaimed)
        if (saved->system.empty()) vacancies_.push_back(end_ - saved->unread);
}

Channel* find_channel(const World& world, std::string_view name) {
    for (const auto& channel : world.runtime().events.channels())
        if (channel->slot()->name == name) return channel.get();
    return nullptr;
}

const std::string& name_of(const Channel& channel) {
    return channel.slot()->name;
}

const TypeInfo& type_of(const Channel& channel) {
    return channel.type();
}

} // namespace orrery::detail
