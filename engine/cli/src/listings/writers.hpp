#pragma once

#include <orrery/app/app.hpp>

namespace orrery::cli {

/// Who may change one component, by their declarations. Systems are in the order in which they run.
struct Writers {
    std::string component;
    std::string owner; ///< empty if it has none
    bool immutable = false;
    std::vector<std::string> in_place;
    std::vector<std::string> by_commands;
};

/// For each component that has an owner or a writer, by name.
std::vector<Writers> find_writers(const App& app, std::span<const PipelineStep> steps);

} // namespace orrery::cli
