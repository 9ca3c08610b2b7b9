// Where Vulkan's loader looks for drivers and layers. It can be told only through the environment.
#pragma once

#include <string>

namespace orrery::render {

/// Adds the build's validation layer to those that the loader finds.
void add_validation_layer();

/// Keeps lavapipe, if it is loaded, in the process after its instance has gone.
void keep_software_driver_loaded();

/// Throws the Error for a machine that cannot draw, with advice that fits how its drivers were chosen.
[[noreturn]] void fail_without_device(const std::string& cause);

} // namespace orrery::render
