#include "settings.hpp"

#include <orrery/app/input.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/scene/project.hpp>

#include <cstdlib>

namespace orrery::shown {
namespace {

bool is_on(const char* variable) {
    const char* const value = std::getenv(variable);
    return value && *value && std::string_view(value) != "0";
}

} // namespace

std::string title(const World& world) {
    if (const auto* project = world.try_resource<Project>(); project && !project->name.empty()) return project->name;
    if (const auto* scene = world.try_resource<SceneInfo>(); scene && !scene->name.empty()) return scene->name;
    return "Orrery";
}

ScreenSize size(const World& world) {
    const auto* input = world.try_resource<Input>();
    if (const auto told = input ? input->screen_size() : std::nullopt) return *told;
    const auto* project = world.try_resource<Project>();
    if (!project) return {};
    return {static_cast<std::uint32_t>(project->settings.width), static_cast<std::uint32_t>(project->settings.height)};
}

const FramePacket& packet(const World& world) {
    if (const auto* found = world.try_resource<FramePacket>()) return *found;
    throw Error("there is nothing to draw: import the module orrery::builtins, or orrery::view_3d");
}

RendererOptions renderer_options() {
    return {.software = is_on("ORRERY_SOFTWARE"), .validate = is_on("ORRERY_VALIDATE")};
}

} // namespace orrery::shown
