#include "settings.hpp"

#include <orrery/app/app.hpp>
#include <orrery/desktop.hpp>

namespace orrery {

Image screenshot(const App& app, std::optional<ScreenSize> size) {
    const FramePacket& packet = shown::packet(app.world());
    const auto [width, height] = size.value_or(shown::size(app.world()));
    return Renderer(shown::renderer_options()).capture(packet, {width, height});
}

} // namespace orrery
