#pragma once

#include "scratch.hpp"
#include "tmx.hpp"

#include <orrery/app/scoped_sink.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/scene.hpp>
#include <orrery/tiles.hpp>
#include <orrery/view_2d.hpp>

#include <gmock/gmock.h>

/// A game with maps, a folder with `sheet.png` in it, and what is logged.
class MapStage : public testing::Test {
protected:
    MapStage() {
        app.import(modules);
        folder.write("sheet.png", orrery::encode_png({128, 64, std::vector<std::uint8_t>(128UZ * 64 * 4, 255)}));
    }

    static void modules(orrery::App& game) {
        game.import(orrery::hierarchy_transform_system).import(orrery::view_2d).import(orrery::scene_components);
    }
    static std::string scene(std::string_view tilemap, std::string_view more = "") {
        return std::format(
            R"({{"entities": [{{"name": "Map", "components": {{"tilemap": {{{}}}, "transform": {{}}{}}}}}]}})", tilemap,
            more);
    }
    /// Loads a scene of one entity, whose tilemap has those fields.
    void load(std::string_view tilemap, std::string_view more = "") {
        const orrery::LoadResult result = load_scene(app, folder.write("main.scene", scene(tilemap, more)));
        for (const orrery::Diagnostic& problem : result.diagnostics) logged.push_back(problem.message);
        entity = result ? result.entities.at(0) : orrery::Entity();
    }
    void load_tiled(std::string_view text) {
        folder.write("a.tmx", text);
        load(R"("source": "a.tmx")");
    }
    orrery::Tilemap& map() { return world.get<orrery::Tilemap>(entity); }

    std::vector<std::string> logged;
    Scratch folder;
    orrery::App app;
    orrery::World& world = app.world();
    orrery::Entity entity;

private:
    orrery::log::ScopedSink sink_{[this](orrery::log::Level, std::string_view line) { logged.emplace_back(line); }};
};
