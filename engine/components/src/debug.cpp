#include <orrery/components/debug.hpp>
#include <orrery/reflect/type_of.hpp>

namespace orrery {

void Debug::describe(reflect::Describe<Debug>& type) {
    type.doc("The switches that the built-in systems share.");
    type.field(&Debug::enabled).doc("Shows the overlay and the wireframes. F3 flips it.");
    type.field(&Debug::free_camera).doc("Whether the free camera has the view. It needs `enabled`.");
    type.field(&Debug::cursor_locked).doc("Whether the mouse turns the camera. Escape flips it.");
    type.field(&Debug::wireframes).transient();
    type.computed("wireframes", [](const Debug& self) { return self.wireframes; }).doc("Colliders outlined now.");
}

} // namespace orrery
