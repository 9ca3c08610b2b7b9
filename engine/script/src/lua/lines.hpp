#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>

namespace orrery::scripting::lua {

/// Gives the lines of rising places in a text.
class Lines {
public:
    explicit Lines(std::string_view text) : counted_(text.data()) {}
    std::uint32_t of(std::string_view part) {
        const char* const to = part.data();
        return line_ += static_cast<std::uint32_t>(std::count(std::exchange(counted_, to), to, '\n'));
    }

private:
    const char* counted_;
    std::uint32_t line_ = 1;
};

} // namespace orrery::scripting::lua
