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
        const Ends ends = ends_of(name);
        Recent& recent = recent_[ends.hash()];
        if (!recent.entry || recent.ends != ends || (name.size() > 16 && recent.entry->first != name)) [[unlikely]]
            recent = {ends, &find(name, make)};
        return recent.entry->second.value;
    }

    void next_frame() {
        if (entries_.empty()) return;
        for (const Entry& entry : entries_) recent_[ends_of(entry.first).hash()] = {};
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

    /// A name's length, and its first and last eight letters: all of one that has up to 16.
    struct Ends {
        std::uint64_t head = 0, tail = 0, size = 0;

        bool operator==(const Ends&) const = default;
        // Of these only, as it is asked for each sprite. Names that it confuses cost a search of the map.
        std::size_t hash() const {
            constexpr std::uint64_t odd = 0x9E37'79B9'7F4A'7C15;
            return (head * odd + tail + size) * odd >> (64 - hash_bits);
        }
    };
    struct Recent {
        Ends ends;
        Entry* entry = nullptr;
    };

    static Ends ends_of(std::string_view name) {
        std::uint64_t head = 0, tail = 0;
        if (name.size() >= sizeof head) {
            std::memcpy(&head, name.data(), sizeof head);
            std::memcpy(&tail, name.data() + name.size() - sizeof tail, sizeof tail);
        } else {
            for (const char letter : name) tail = tail << 8 | static_cast<unsigned char>(letter);
        }
        return {head, tail, name.size()};
    }

    template <class Make>
    [[gnu::noinline]] Entry& find(std::string_view name, const Make& make) {
        auto place = entries_.find(name);
        if (place == entries_.end()) place = entries_.emplace(name, Held{}).first;
        if (!place->second.used) place->second = {make(), true};
        return *place;
    }

    std::map<std::string, Held, std::less<>> entries_;
    std::array<Recent, 1 << hash_bits> recent_{}; // only those used in this frame
};

} // namespace orrery::view
