#pragma once

#include "machine.hpp"

namespace orrery::scripting::lua {

/// Matches Lua's patterns, and charges each step: one can backtrack for years inside a single instruction.
class Matcher {
public:
    static constexpr std::size_t none = std::string_view::npos;

    Matcher(lua_State* thread, std::string_view text, std::string_view pattern)
        : thread_(thread), text_(text), pattern_(pattern) {}

    /// The end of a match that starts at `begin`, or `none`. It raises for a malformed pattern.
    std::size_t match(std::size_t begin);

    // Of the last match. Without captures, the whole of it is the first.

    int capture_count() const { return count_; }
    void push_capture(int index) const;
    int push_captures() const;

private:
    static constexpr int max_captures = 32;
    static constexpr std::size_t unfinished = none, position = none - 1;
    struct Capture {
        std::size_t begin;
        std::size_t size;
    };

    // `at` is a place in the text, and `item` one in the pattern.
    std::size_t attempt(std::size_t at, std::size_t item);
    std::size_t follow(std::size_t at, std::size_t item);
    std::size_t repeat(std::size_t at, std::size_t item, std::size_t sign);
    std::size_t capture(std::size_t at, std::size_t item);
    std::size_t close_capture(std::size_t at, std::size_t item);
    /// For `%b`, `%f` and `%1`. It moves `item` past them.
    std::size_t special(std::size_t at, std::size_t& item);
    std::size_t end_of_class(std::size_t item) const;
    bool in_class(unsigned char letter, std::size_t item, std::size_t end) const;
    bool takes(std::size_t at, std::size_t item, std::size_t end);
    char pattern_at(std::size_t item) const { return item < pattern_.size() ? pattern_[item] : '\0'; }
    [[noreturn]] void refuse(const char* message) const;

    lua_State* thread_;
    std::string_view text_;
    std::string_view pattern_;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    int depth_ = 0;
    int count_ = 0;
    std::array<Capture, max_captures> captures_{};
};

} // namespace orrery::scripting::lua
