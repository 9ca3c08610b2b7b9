// What a world says about how it is to be shown.
#pragma once

#include <orrery/app/windowed.hpp>
#include <orrery/render.hpp>

namespace orrery {
class World;
}

namespace orrery::shown {

/// The project's name, or else the scene's.
std::string title(const World& world);
/// What Input was told, or else the project's.
ScreenSize size(const World& world);
/// Throws an Error that names the module to import, if there is none.
const FramePacket& packet(const World& world);
/// As the environment variables ORRERY_VALIDATE and ORRERY_SOFTWARE ask.
RendererOptions renderer_options();

} // namespace orrery::shown
