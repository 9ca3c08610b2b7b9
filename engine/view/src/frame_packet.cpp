#include "look.hpp"

#include <orrery/app/catalog.hpp>
#include <orrery/view/frame_packet.hpp>

#include <glm/geometric.hpp>

namespace orrery {

// The picture follows from the simulation and is no part of it, so these show their fields without hashing them.

void Viewpoint::describe(reflect::Describe<Viewpoint>& type) {
    type.doc("Where the picture is taken from.");
    type.field(&Viewpoint::eye).transient();
    type.field(&Viewpoint::forward).transient();
    type.field(&Viewpoint::fov).transient();
    type.field(&Viewpoint::viewer).transient();
    type.computed("eye", [](const Viewpoint& self) { return self.eye; });
    type.computed("forward", [](const Viewpoint& self) { return self.forward; });
}

void RenderCounts::describe(reflect::Describe<RenderCounts>& type) {
    type.doc("What there is to draw, before culling.");
    type.field(&RenderCounts::meshes).transient();
    type.field(&RenderCounts::lights).transient();
    type.computed("meshes", [](const RenderCounts& self) { return self.meshes; });
    type.computed("lights", [](const RenderCounts& self) { return self.lights; });
}

void finish_packet(FramePacket& packet, const Viewpoint& view) {
    packet.view = view::drawable(view, packet.view);
    // From above the default view's left shoulder, so that three sides of a box each get a shade of their own.
    if (packet.lights.empty()) packet.lights.push_back({.direction = glm::normalize(Vec3(0.35F, -0.75F, -0.55F))});
    if (packet.lights.size() > max_lights) packet.lights.resize(max_lights);
}

} // namespace orrery
