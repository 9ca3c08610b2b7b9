#include "picture.hpp"

#include <orrery/ecs/error.hpp>

#include <vulkan/vulkan_core.h>

namespace orrery::testing {
namespace {

using ::testing::AllOf;
using ::testing::ThrowsMessage;

using Renderers = PictureTest;

/// A window that exists only in the driver.
SurfaceSource headless_window() {
    return {{VK_KHR_SURFACE_EXTENSION_NAME, VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME}, [](void* instance) -> void* {
                const VkHeadlessSurfaceCreateInfoEXT info{.sType = VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT};
                VkSurfaceKHR surface = nullptr;
                vkCreateHeadlessSurfaceEXT(static_cast<VkInstance>(instance), &info, nullptr, &surface);
                return surface;
            }};
}

TEST_F(Renderers, TheSoftwareDeviceIsFoundWithNothingSet) {
    unsetenv("VK_ADD_DRIVER_FILES");
    EXPECT_THAT(renderer().device_name(), HasSubstr("llvmpipe"));
}

TEST_F(Renderers, WithNoDriverTheErrorNamesTheUsersChoice) {
    for (const char* variable : {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"}) {
        setenv(variable, "/no/such/driver.json", 1);
        EXPECT_THAT([] { const Renderer renderer; },
                    ThrowsMessage<Error>(
                        AllOf(HasSubstr("no Vulkan device"), HasSubstr(variable), HasSubstr("/no/such/driver.json"))));
        unsetenv(variable);
    }
}

TEST_F(Renderers, TheValidationLayerIsHeard) {
    const LogLines heard;
    options.surface = headless_window();
    options.surface.create = [create = options.surface.create](void* instance) {
        const VkHeadlessSurfaceCreateInfoEXT wrong{.sType = VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT,
                                                   .flags = 1};
        VkSurfaceKHR surface = nullptr;
        if (vkCreateHeadlessSurfaceEXT(static_cast<VkInstance>(instance), &wrong, nullptr, &surface) == VK_SUCCESS)
            vkDestroySurfaceKHR(static_cast<VkInstance>(instance), surface, nullptr);
        return create(instance);
    };
    renderer();
    EXPECT_THAT(heard.lines, ::testing::Contains(HasSubstr("Vulkan validation")));
}

TEST_F(Renderers, AWindowIsDrawnThroughResizingMinimisingAndChangingAssets) {
    options.surface = headless_window();
    packet.lights = {sun({0, -1, -1})};
    int frame = 0;
    for (const PictureSize size : {PictureSize{64, 48}, {100, 30}, {0, 0}, {100, 0}, {100, 30}, {1, 1}}) {
        for (int i = 0; i < 4; ++i) {
            packet.models.clear();
            add(shape(Shape3D::Box)).texture = image(1, {255, 0, 0, 255});
            packet.models[0].instances.resize(1 + 20 * ++frame);
            packet.texts = {{std::to_string(frame)}};
            renderer().present(packet, size);
            EXPECT_EQ(renderer().stats().instances == 1U + 20 * frame, size.height > 0);
        }
    }
    EXPECT_EQ(renderer().stats().models_held, 1);
    EXPECT_GT(take().at(48, 48).r, 200);
    renderer().present(packet, {1, 1});
}

TEST_F(Renderers, PresentingNeedsAWindow) {
    EXPECT_THAT([&] { renderer().present(packet, {8, 8}); }, ThrowsMessage<Error>(HasSubstr("no window")));
    restart();
    options.surface.create = [](void*) { return nullptr; };
    EXPECT_THAT([&] { renderer(); }, ThrowsMessage<Error>(HasSubstr("no surface")));
}

TEST_F(Renderers, ACopyLastsAsLongAsItsAssetIsHeld) {
    auto model = square({.base_color_texture = {image(1, {255, 0, 0, 255})}});
    auto texture = image(1, {0, 255, 0, 255});
    add_unlit(model).texture = texture;
    const auto held = [&] {
        take({4, 4});
        return std::pair(renderer().stats().models_held, renderer().stats().images_held);
    };
    EXPECT_THAT(held(), ::testing::Pair(1, 2));
    packet.models.clear();
    EXPECT_THAT(held(), ::testing::Pair(1, 2));
    model.reset();
    EXPECT_THAT(held(), ::testing::Pair(0, 1));
    texture.reset();
    EXPECT_THAT(held(), ::testing::Pair(0, 0));
}

TEST_F(Renderers, ANewAssetAtAnOldAddressIsNotTakenForTheOld) {
    Image storage;
    for (const std::uint8_t level : std::array<std::uint8_t, 2>{50, 200}) {
        packet.models.clear();
        storage = {1, 1, {level, level, level, 255}};
        add_unlit(square()).texture = {&storage, [](const Image*) {}};
        EXPECT_EQ(take().at(48, 48).r, level);
    }
}

TEST_F(Renderers, ABrokenAssetIsAnErrorAfterWhichDrawingGoesOn) {
    add_unlit(square()).texture = image(1, {0, 255, 0, 255});
    const auto broken = square();
    broken->meshes[0].indices[0] = 4;
    add(broken);
    EXPECT_THAT([&] { take(); }, ThrowsMessage<Error>(HasSubstr("mesh 0 names a vertex that does not exist")));
    packet.models[1] = {.model = square(), .texture = std::make_shared<Image>(2, 2), .instances = {{}}};
    EXPECT_THAT([&] { take(); }, ThrowsMessage<Error>(HasSubstr("2x2 cannot be drawn: it has 0 bytes")));
    packet.models[1] = {.model = std::make_shared<Model>(), .instances = {{}}};
    packet.models.push_back({.instances = {{}}});
    EXPECT_EQ(take().at(48, 48), green);
}

TEST_F(Renderers, APictureMayBeAsLongAsTheLimitAndNoLonger) {
    for (const PictureSize size : {PictureSize{0, 8}, {8, max_image_side + 1}, {UINT32_MAX, UINT32_MAX}})
        EXPECT_THAT([&] { take(size); }, ThrowsMessage<Error>(HasSubstr("a side must be from 1 to 16384")));

    add_unlit(square(), {place({0, 0.5F, 0}, {9, 0.5F, 1})});
    packet.texts = {{.text = " ", .position = {0, 16'000}, .backdrop = {1, 0, 0}}};
    const Picture tall = take({3, max_image_side});
    EXPECT_NEAR(tall.count(white) / 3.0, 8192 / std::tan(glm::radians(22.5)) / 3, 2);
    EXPECT_EQ(tall.at(1, 8191), white);
    EXPECT_EQ(tall.at(1, 8192), black);
    EXPECT_EQ(tall.at(1, 16'010), red);

    packet.texts = {{.text = " ", .position = {4090, 0}, .backdrop = {1, 0, 0}}};
    EXPECT_EQ(take({4099, 1}).at(4098, 0), red);
}

} // namespace
} // namespace orrery::testing
