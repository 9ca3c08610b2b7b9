#pragma once

#include <orrery/assets/model.hpp>
#include <orrery/components/shape_3d.hpp>

namespace orrery {

/// A model of one mesh and one white material, as large as the default Collider3D of that shape. The plane is a square
/// of side 1 that faces +Y. `Mesh` gives the box. The material's metallic and roughness are 1, for an instance to
/// scale.
Model make_shape(Shape3D shape);

} // namespace orrery
