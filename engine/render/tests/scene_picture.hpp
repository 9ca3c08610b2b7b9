// Pictures of small scenes, from their files to their pixels.
#pragma once

#include "picture.hpp"
#include "scratch.hpp"

#include <orrery/app/input.hpp>
#include <orrery/scene.hpp>
#include <orrery/view_2d.hpp>

namespace orrery::testing {

/// The left, top, right and bottom of the pixels that match. With none, the right is 0.
inline glm::ivec4 bounds_of(const Picture& picture, auto matches) {
    glm::ivec4 box(picture.width(), picture.height(), 0, 0);
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            if (matches(picture.at(x, y)))
                box = {std::min(box.x, x), std::min(box.y, y), std::max(box.z, x + 1), std::max(box.w, y + 1)};
    return box;
}
/// Of what is not black.
inline glm::ivec4 ink(const Picture& picture) {
    return bounds_of(picture, [](Rgb pixel) { return pixel != black; });
}
inline glm::ivec4 ink(const Picture& picture, Rgb color) {
    return bounds_of(picture, [&](Rgb pixel) { return pixel == color; });
}

/// A black screen of 200 x 100.
class SceneTest : public PictureTest {
protected:
    explicit SceneTest(Module module = view_2d) : module_(module) {}

    /// Starts a new game with those entities, which are JSON with commas between.
    void load(const std::string& entities) {
        app = std::make_unique<App>();
        app->import(module_).import(scene_components);
        world().resource<Input>().set_screen_size(screen);
        const LoadResult result = load_scene(*app, folder.write("main.scene", R"({"entities": [)" + entities + "]}"));
        for (const Diagnostic& problem : result.diagnostics) problem.log();
        loaded = result.entities;
    }
    static std::string entity(const std::string& components, const std::string& more = "") {
        return "{" + more + R"("components": {)" + components + "}}";
    }
    World& world() { return app->world(); }

    /// Of the game as it is.
    Picture look() {
        packet = world().resource<FramePacket>();
        packet.background = {0, 0, 0, 1};
        return take({screen.width, screen.height});
    }
    Picture show(const std::string& entities) {
        load(entities);
        return look();
    }

    ScreenSize screen{200, 100};
    Scratch folder;
    std::unique_ptr<App> app;
    std::vector<Entity> loaded;

private:
    Module module_;
};

} // namespace orrery::testing
