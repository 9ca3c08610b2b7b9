#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <map>
#include <string>

namespace orrery::view {

/// Values by name, each worked out once a frame and dropped after a frame without use.
template <class T>
class FrameCache {
public:
    /// The value that this frame has for the name, or else what `make()` gives. It lasts until the next frame.
    template <class Make>
    T& get(std::string_view name, const Make& make) {
        Entry*& recent = recent_[quick_hash(name)];
        if (!recent || recent->first != name) [[unlikely]]
            recent = &find(name, make);
        return recent->second.value;
    }

    void next_frame() {
        if (entries_.empty()) return;
        recent_.fill(nullptr);
        std::erase_if(entries_, [](const Entry& entry) { return !entry.second.used; });
        for (Entry& entry : entries_) entry.second.used = false;
    }

private:
    struct Held {
        T value{};
        bool used = false;
    };
    using Entry = std::pair<const std::string, Held>;
    static constexpr int hash_bits = 10;

    // Of both ends only, as it is asked for each sprite. Names that it confuses cost a search of the map.
    static std::size_t quick_hash(std::string_view name) {
        std::uint64_t head = 0, tail = 0;
        if (name.size() >= sizeof head) {
            std::memcpy(&head, name.data(), sizeof head);
            std::memcpy(&tail, name.data() + name.size() - sizeof tail, sizeof tail);
        } else {
            for (const char letter : name) tail = tail << 8 | static_cast<unsigned char>(letter);
        }
        constexpr std::uint64_t odd = 0x9E37'79B9'7F4A'7C15;
        return (head * odd + tail + name.size()) * odd >> (64 - hash_bits);
    }

    template <class Make>
    [[gnu::noinline]] Entry& find(std::string_view name, const Make& make) {
        auto place = entries_.find(name);
        if (place == entries_.end()) place = entries_.emplace(name, Held{}).first;
        if (!place->second.used) place->second = {make(), true};
        return *place;
    }

    std::map<std::string, Held, std::less<>> entries_;
    std::array<Entry*, 1 << hash_bits> recent_{}; // only those used in this frame
};

} // namespace orrery::view
