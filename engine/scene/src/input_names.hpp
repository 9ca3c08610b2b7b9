// Keys as files name them.
#pragma once

#include <orrery/reflect/problem.hpp>
#include <orrery/reflect/value.hpp>

namespace orrery {
class App;
struct Project;
} // namespace orrery

namespace orrery::scene {

/// `there is no key "Spcae" (did you mean "Space"?)`
std::string no_such_key(std::string_view name);

/// Adds an error for each unknown key and repeated name among the `input_actions` of a project file's `root`.
void check_input_actions(const reflect::Value& root, std::vector<reflect::Problem>& problems);
/// Gives the project's actions to the world's Input, if it has one.
void bind_input_actions(App& app, const Project& project);

} // namespace orrery::scene
