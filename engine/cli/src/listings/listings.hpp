// The texts that describe a loaded game. Each is whole, and ends its last line.
#pragma once

#include <orrery/app/app.hpp>

#include <string>

namespace orrery::cli {

// The pipeline, with what each system reads and writes
std::string systems_text(App& app);
std::string systems_json(App& app);
std::string systems_dot(App& app);

// The components
std::string components_text(const App& app);
std::string components_markdown(const App& app);
std::string scene_schema(const Catalog& catalog);

// The script commands and callbacks
std::string commands_markdown(App& app);
std::string lua_annotations(App& app);
std::string typescript_declarations(App& app);

} // namespace orrery::cli
