#pragma once

#include <string>

namespace orrery {

/// What an entity is called, in messages and for `find()`. Names may repeat.
struct Name {
    static constexpr bool immutable = true;
    std::string text;
};

} // namespace orrery
