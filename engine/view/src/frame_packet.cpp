#include "look.hpp"

#include <orrery/app/catalog.hpp>
#include <orrery/view/frame_packet.hpp>

#include <glm/geometric.hpp>

namespace orrery {
namespace {

struct SavedViewpoint {
    Vec3 eye{0, 0, 0};
    Vec3 forward{0, 0, 0};
    float fov = 0;
    Entity viewer;
};

} // namespace

// The picture follows from the simulation and is no part of it, so these show their fields without hashing them.

void Viewpoint::describe(reflect::Describe<Viewpoint>& type) {
    type.doc("Where the picture is taken from.");
    type.field(&Viewpoint::eye).transient();
    type.field(&Viewpoint::forward).transient();
    type.field(&Viewpoint::fov).transient();
    type.field(&Viewpoint::viewer).transient();
    type.computed("eye", [](const Viewpoint& self) { return self.eye; });
    type.computed("forward", [](const Viewpoint& self) { return self.forward; });
    // With no camera it stays as it is, and the free camera sets out from it.
    type.saved_as([](const Viewpoint& self) { return SavedViewpoint{self.eye, self.forward, self.fov, self.viewer}; },
                  [](Viewpoint& self, const SavedViewpoint& saved) {
                      self = {saved.eye, saved.forward, saved.fov, saved.viewer};
                  });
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
