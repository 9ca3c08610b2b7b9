#pragma once

#include "mutation/dice.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace orrery::fuzz {

/// One reader, and how to make inputs for it.
struct Target {
    /// Inputs that it accepts.
    std::vector<std::string> seeds;
    std::function<std::string(std::string_view input, Dice& dice)> mutate;
    /// Reads the input, uses what comes of it, and says whether it was accepted. Any fault ends the process.
    std::function<bool(std::string_view input)> run;
};

/// Makes the sandbox and the seeds. From then on the log is checked and not printed. None for an unknown name.
std::optional<Target> make_target(std::string_view name);
/// With a space between each two.
std::string target_names();

Target scene_target();
Target project_target();
Target input_target();
Target tiled_target();
Target material_target();
Target snapshot_target();
Target replay_target();

} // namespace orrery::fuzz
