#include <orrery/components/shape_3d.hpp>
#include <orrery/reflect/describe.hpp>

namespace orrery {

void describe(reflect::Describe<Shape3D>& type) {
    using enum Shape3D;
    type.value("box", Box).value("sphere", Sphere).value("capsule", Capsule).value("cylinder", Cylinder);
    type.value("plane", Plane).value("mesh", Mesh);
}

} // namespace orrery
