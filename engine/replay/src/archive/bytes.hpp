// Numbers and texts in and out of a string of bytes, little-endian.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

namespace orrery::replay {

static_assert(std::endian::native == std::endian::little);

/// What is wrong with bytes that are being read. Whoever catches it knows the file's name.
struct Unreadable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

[[noreturn]] inline void throw_damaged(std::string_view what) {
    throw Unreadable("it is damaged: " + std::string(what));
}

struct Output {
    void raw(const void* data, std::size_t size) { bytes.append(static_cast<const char*>(data), size); }
    template <class T>
    void fixed(T value) {
        raw(&value, sizeof value);
    }
    /// Seven bits a byte.
    void number(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
        bytes += static_cast<char>(value);
    }
    void text(std::string_view value) {
        number(value.size());
        bytes += value;
    }

    std::string bytes;
};

/// The memory that may be made of so many bytes. A file's own types can make a large value, or a long name, of each
/// byte, and lists inside lists can each claim all the bytes that are left.
class Allowance {
public:
    explicit Allowance(std::size_t bytes) : left_((std::size_t{64} << 20) + 128 * bytes) {}

    void spend(std::size_t memory) {
        if (memory > left_)
            throw Unreadable("its values would take more memory than the limit of 64 MiB plus 128 times their size");
        left_ -= memory;
    }

private:
    std::size_t left_;
};

/// Throws Unreadable rather than read past the end.
class Input {
public:
    /// The pieces of one file share an allowance, so that many small ones get no more than one large.
    explicit Input(std::string_view bytes, Allowance* shared = nullptr)
        : rest_(bytes), own_(bytes.size()), shared_(shared) {}

    /// Call it before making something of what is read.
    void spend(std::size_t memory) { (shared_ ? *shared_ : own_).spend(memory); }

    std::string_view rest() const { return rest_; }
    std::string_view raw(std::size_t size) {
        if (size > rest_.size()) throw_damaged("a value runs past the end");
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }
    template <class T>
    T fixed() {
        T value;
        const std::string_view bytes = raw(sizeof value);
        std::memcpy(&value, bytes.data(), bytes.size());
        return value;
    }
    std::uint64_t number() {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            const auto byte = fixed<std::uint8_t>();
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) return value;
        }
        throw_damaged("a number is too long");
    }
    /// Of things that follow, and take at least a byte each.
    std::size_t count() {
        const std::uint64_t value = number();
        if (value > rest_.size()) throw_damaged("a list runs past the end");
        return value;
    }
    std::string_view text() { return raw(count()); }

private:
    std::string_view rest_;
    Allowance own_;
    Allowance* shared_;
};

} // namespace orrery::replay
