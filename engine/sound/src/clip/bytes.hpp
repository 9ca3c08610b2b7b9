#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>

namespace orrery::clip {

/// What is wrong with a file, and at which byte. It is thrown, and SoundClip::read catches it.
struct Fault {
    std::uint64_t at;
    std::string message;
};

/// A file, seen through a window that moves to wherever it is read.
class Bytes {
public:
    Bytes(std::ifstream file, std::uint64_t size) : file_(std::move(file)), size_(size) {}

    std::uint64_t size() const { return size_; }
    /// Fewer near the end of the file. The view is good until the next call of either function.
    std::string_view peek(std::uint64_t at, std::size_t count);
    /// Throws the Fault that the file is cut off in `what` if there are fewer.
    std::string_view need(std::uint64_t at, std::size_t count, std::string_view what);

private:
    std::ifstream file_;
    std::uint64_t size_;
    std::uint64_t window_at_ = 0;
    std::string window_;
};

/// Whole numbers of up to eight bytes.
inline std::uint64_t big_endian(std::string_view bytes) {
    std::uint64_t value = 0;
    for (const char byte : bytes) value = value << 8 | static_cast<std::uint8_t>(byte);
    return value;
}
inline std::uint64_t little_endian(std::string_view bytes) {
    std::uint64_t value = 0;
    for (std::size_t i = bytes.size(); i-- > 0;) value = value << 8 | static_cast<std::uint8_t>(bytes[i]);
    return value;
}

} // namespace orrery::clip
