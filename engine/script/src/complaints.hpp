// What is said of a script that has gone beyond one of its limits, in either language.
#pragma once

#include <orrery/script/limits.hpp>

#include <format>
#include <string>

namespace orrery::scripting {

inline std::string out_of_instructions(const ScriptLimits& limits) {
    return std::format("the callback has used up its budget of {} instructions; is a loop endless?",
                       limits.instructions);
}

inline std::string out_of_time(const ScriptLimits& limits) {
    return std::format("the callback has used up its budget of {} seconds; is a loop endless?", limits.seconds);
}

inline std::string out_of_commands(const ScriptLimits& limits) {
    return std::format("the callback has used up its budget of {} commands", limits.commands);
}

/// `ceiling` is the most that the language could hold during that callback.
inline std::string out_of_memory(const ScriptLimits& limits, std::uint64_t ceiling) {
    if (ceiling >= limits.total_memory)
        return std::format("the scripts have used up their budget of {} bytes of memory", limits.total_memory);
    return std::format("the callback has used up its budget of {} bytes of memory", limits.memory);
}

} // namespace orrery::scripting
