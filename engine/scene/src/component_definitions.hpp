#pragma once

#include <orrery/reflect/problem.hpp>
#include <orrery/scene/component_definition.hpp>

namespace orrery::scene {

/// Adds what is wrong with the definitions that were decoded from the project `root` to the problems of that decoding,
/// and drops each definition that has an error.
void check_definitions(const reflect::Value& root, std::vector<ComponentDefinition>& definitions,
                       std::vector<reflect::Problem>& problems);

} // namespace orrery::scene
