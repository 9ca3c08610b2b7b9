#include <orrery/assets/shapes.hpp>
#include <orrery/render.hpp>

using namespace orrery;

int main() {
    FramePacket packet;
    packet.view.eye = {0, 0, 3};
    packet.lights.push_back({.direction = {0, -0.6F, -0.8F}});
    packet.models.push_back({.model = std::make_shared<Model>(make_shape(Shape3D::Sphere)),
                             .instances = {{.color = {1, 0.7F, 0.3F}, .metallic = 1, .roughness = 0.4F}}});
    packet.texts.push_back({.text = "Gold", .position = {8, 8}});

    Renderer renderer;
    const Image picture = renderer.capture(packet, {320, 180});
    const std::string png = encode_png(picture);

    const std::uint8_t* middle = &picture.pixels[(90UZ * 320 + 160) * 4];
    return middle[0] > middle[2] + 30 && png.starts_with("\x89PNG") ? 0 : 1;
}
