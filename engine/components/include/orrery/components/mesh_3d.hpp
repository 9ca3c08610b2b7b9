#pragma once

#include <orrery/components/color.hpp>
#include <orrery/components/math.hpp>
#include <orrery/components/shape_3d.hpp>

#include <string>

namespace orrery {

/// Draws a model file or, with no source, a shape.
struct Mesh3D {
    std::string source;
    Shape3D shape = Shape3D::Box;
    Color color;
    std::string texture_id;
    bool unlit = false;
    /// These two are a shape's material. A model brings its own.
    float metallic = 0;
    float roughness = 0.6F;
    Vec2 texture_repeat{1, 1};
    bool shown_in_first_person = false;

    static void describe(reflect::Describe<Mesh3D>& type);
};

} // namespace orrery
