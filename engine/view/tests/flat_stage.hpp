#pragma once

#include "scratch.hpp"
#include "stage.hpp"

#include <orrery/scene.hpp>
#include <orrery/scene/asset_paths.hpp>
#include <orrery/view_2d.hpp>

inline testing::AssertionResult near(orrery::Vec2 got, orrery::Vec2 wanted, float within = 1e-3F) {
    return near(orrery::Vec3(got, 0), orrery::Vec3(wanted, 0), within);
}

/// A Stage with the 2D systems, on a screen of 1280 x 720, and a folder for its files.
class FlatStage : public Stage {
protected:
    FlatStage() {
        app.import(orrery::gameplay).import(orrery::scene_components).import(orrery::view_2d);
        orrery::AssetPaths::of(app).add_root({folder.path});
    }

    void add_image(const std::string& name, std::uint32_t width, std::uint32_t height) const {
        folder.write(name,
                     orrery::encode_png({width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)}));
    }
    /// Loads a scene of these entities.
    orrery::LoadResult load(const std::string& entities) {
        return load_scene(app, folder.write("main.scene", "{\"entities\": [" + entities + "]}"));
    }

    const orrery::View2D& view() const { return packet.flat.views.back(); }
    /// From back to front.
    std::vector<orrery::Quad> quads() const {
        std::vector<orrery::Quad> all;
        for (const std::uint32_t place : view().list.order()) all.push_back(view().list.quads()[place]);
        return all;
    }
    const orrery::Paint& paint_of(const orrery::Quad& quad) const { return packet.flat.paints.at(quad.paint); }

    Scratch folder;
};
