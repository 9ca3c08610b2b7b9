#include <orrery/desktop.hpp>

namespace orrery {

constinit const Desktop desktop{
    .run = run_windowed,
    .screenshot = [](const App& app, std::optional<ScreenSize> size) { return encode_png(screenshot(app, size)); },
};

} // namespace orrery
