#pragma once

#include "document/handle.hpp"

#include <orrery/components/math.hpp>

#include <span>

namespace orrery::editor {

class Context;

/// An entity that is ready to be seen, or to work.
struct Preset {
    /// Empty for one that suits any scene.
    std::string_view group;
    std::string_view name;
    const char* icon;
    /// As JSON. A `transform` gets its position.
    std::string_view components;
    /// How far its origin is above the spot that it is put on.
    float lift = 0;
};

/// Those of one group are together.
std::span<const Preset> presets();
Handle create_preset(Context& context, const Preset& preset, Vec3 at, Handle parent = {});

} // namespace orrery::editor
