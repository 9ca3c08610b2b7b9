#include "map_stage.hpp"

#include <random>

namespace orrery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Drawing : public MapStage {
protected:
    const Picture2D& picture() const { return world.resource<FramePacket>().flat; }
    const DrawList& list() const { return picture().views.back().list; }
    /// From back to front.
    std::vector<Quad> quads() const {
        std::vector<Quad> all;
        for (const Batch2D& batch : list().batches())
            if (batch.kind == Batch2D::Kind::Quads)
                for (const std::uint32_t i : list().order().subspan(batch.first, batch.count))
                    all.push_back(list().quads()[i]);
        return all;
    }
    /// Which tile of the sheet each shows.
    std::vector<int> tiles() const {
        std::vector<int> all;
        for (const Quad& quad : quads()) all.push_back(1 + static_cast<int>(quad.uv.x * 4 + quad.uv.y * 8));
        return all;
    }
    /// The letters of an image [A B / C D], as they are seen in a cell of 32.
    static std::string letters(const Quad& quad, Vec2 top_left) {
        std::string seen = "????";
        for (int i = 0; i < 4; ++i) {
            const Vec2 at = quad.corner + quad.across * (i % 2 ? 0.75F : 0.25F) + quad.up * (i < 2 ? 0.75F : 0.25F);
            const Cell quarter((at - top_left) / Vec2(16, -16));
            seen.at(quarter.y * 2 + quarter.x) = static_cast<char>('A' + i);
        }
        return seen;
    }
    static Vec4 box(const Quad& quad) { return {quad.corner, quad.corner + quad.across + quad.up}; }
    void add_sprite(Depth depth, int tile) {
        app.system(std::format("Sprite{}", tile),
                   [=, this](Res<FramePacket> packet) {
                       const Quad quad{.uv = {static_cast<float>(tile - 1) / 4, 0, 1, 1}};
                       packet->flat.views.back().list.add({depth.z, depth.y, entity}, quad);
                   })
            .phase(world.find_phase("OnDraw"));
    }
};

TEST_F(Drawing, FlagsFlipATileDiagonallyFirst) {
    load_tiled(tmx(csv_layer("1,0,0,0")));
    const std::pair<TileRef, const char*> cases[] = {{0x00, "ABCD"}, {0x20, "ACBD"}, {0x40, "CDAB"},
                                                     {0x60, "BDAC"}, {0x80, "BADC"}, {0xA0, "CADB"},
                                                     {0xC0, "DCBA"}, {0xE0, "DBCA"}, {0x10, "ABCD"}};
    for (const auto& [flags, wanted] : cases) {
        map().layers[0].cells.set({0, 0}, flags << 24 | 1);
        world.progress();
        EXPECT_EQ(letters(quads().at(0), {0, 0}), wanted) << std::hex << flags;
    }
}

TEST_F(Drawing, FlagsTurnAHexagonClockwise) {
    load_tiled(
        tmx(csv_layer("536870913,268435457,805306369,2684354561"), R"(orientation="hexagonal" hexsidelength="16")"));
    const float degrees[] = {-60, -120, 180, 120};
    for (int i = 0; i < 4; ++i) {
        const Quad quad = quads().at(i);
        const float angle = glm::radians(degrees[i]);
        EXPECT_LT(glm::distance(quad.across, 32.F * Vec2(std::cos(angle), std::sin(angle))), 1e-3) << i;
        EXPECT_LT(glm::distance(quad.corner + (quad.across + quad.up) / 2.F, map().centre_of({i % 2, i / 2})), 1e-3);
    }
}

TEST_F(Drawing, AChunkAboveTheOriginIsDrawnThere) {
    load_tiled(tmx(R"(<layer><data encoding="csv"><chunk x="0" y="-16" width="1" height="1">1</chunk></data></layer>)",
                   R"(infinite="1")"));
    EXPECT_THAT(quads(), IsEmpty());
    EXPECT_EQ(map().centre_of({0, -16}), Vec2(16, 512 - 16));
    world.get<Transform>(entity).position.y = -512;
    world.progress();
    EXPECT_EQ(box(quads().at(0)), Vec4(0, -32, 32, 0));
}

TEST_F(Drawing, AnInlineTileIsAsWideAsItsCellAndStandsInIt) {
    load(
        R"("tile_size": [48, 48], "tilesets": [{"texture_id": "sheet.png", "tile_height": 32, "margin": 2, "spacing": 4}],
            "layers": [{"width": 2, "height": 1, "tiles": [null, 2]}])");
    EXPECT_EQ(box(quads().at(0)), Vec4(48, -48, 96, 48));
    EXPECT_EQ(quads().at(0).uv * Vec4(128, 64, 128, 64), Vec4(22, 2, 38, 34));
}

TEST_F(Drawing, ACollectionsTileIsCutFromItsImageFittedAndMoved) {
    load_tiled(
        tmx(csv_layer("4,0,0,0"), "", R"(<tileset firstgid="1" tilerendersize="grid" fillmode="preserve-aspect-fit">
        <tileoffset x="8" y="4"/><tile id="3" x="64" y="16" width="64" height="32"><image source="sheet.png" /></tile></tileset>)"));
    EXPECT_EQ(box(quads().at(0)), Vec4(4, -26, 36, -10));
    EXPECT_EQ(quads().at(0).uv, Vec4(0.5F, 0.25F, 1, 0.75F));
}

TEST_F(Drawing, CellsComeInTiledsOrder) {
    load_tiled(tmx(csv_layer("1,2,3,4")));
    const auto drawn = [&](MapOrientation orientation, RenderOrder order) {
        map().orientation = orientation;
        map().render_order = order;
        world.progress();
        return tiles();
    };
    EXPECT_THAT(drawn(MapOrientation::Orthogonal, RenderOrder::RightUp), ElementsAre(3, 4, 1, 2));
    EXPECT_THAT(drawn(MapOrientation::Orthogonal, RenderOrder::LeftDown), ElementsAre(2, 1, 4, 3));
    EXPECT_THAT(drawn(MapOrientation::Oblique, RenderOrder::LeftUp), ElementsAre(4, 3, 2, 1));
    EXPECT_THAT(drawn(MapOrientation::Isometric, RenderOrder::LeftUp), ElementsAre(1, 3, 2, 4));
    map().stagger_axis = StaggerAxis::X;
    map().stagger_index = StaggerIndex::Even;
    EXPECT_THAT(drawn(MapOrientation::Staggered, RenderOrder::RightUp), ElementsAre(2, 1, 4, 3));
}

TEST_F(Drawing, ObjectsAreAmongTheLayersAndFollowTheirEntities) {
    const std::string objects = R"(<object name="Low" gid="2" y="90" width="64" height="16"/><object gid="3" y="10"/>
        <object gid="8" visible="0"/><object width="9" height="9"/></objectgroup>)";
    load_tiled(tmx(csv_layer("1,0,0,0") + "<objectgroup>" + objects + csv_layer("4,0,0,0") +
                   R"(<objectgroup draworder="index">)" + objects + R"(<objectgroup visible="0">)" + objects));
    EXPECT_THAT(tiles(), ElementsAre(1, 3, 2, 4, 2, 3));
    EXPECT_EQ(box(quads().at(2)), Vec4(0, -90, 64, -74));
    world.get<Transform>(world.find("Low")).position.y = 50;
    world.progress();
    EXPECT_THAT(tiles(), ElementsAre(1, 2, 3, 4, 2, 3));
}

TEST_F(Drawing, ATextObjectIsAlignedInItsBox) {
    load_tiled(tmx(R"(<objectgroup opacity="0.5"><object x="10" width="100" height="40">
        <text halign="right" valign="center" bold="1" wrap="1" pixelsize="20" color="#ff0000">[b]Inn</text></object></objectgroup>)"));
    ASSERT_EQ(list().texts().size(), 1U);
    const PacketText& text = list().texts()[0];
    EXPECT_EQ(text.text, "[b]Inn");
    EXPECT_FALSE(text.rich);
    EXPECT_TRUE(text.bold);
    EXPECT_EQ(text.align, TextAlign::Right);
    EXPECT_EQ(text.vertical_align, VerticalAlign::Middle);
    EXPECT_EQ(Vec4(text.origin, text.wrap_width, text.size), Vec4(110, -20, 100, 20));
    EXPECT_EQ(Vec3(text.color.r, text.color.g, text.color.a), Vec3(1, 0, 0.5F));
}

TEST_F(Drawing, SpritesGoBetweenLayersAndAmongTheTilesOfOneThatIsSorted) {
    const auto at_z = [](int z, bool sorted) {
        return std::format(R"(<properties><property name="z_order" type="int" value="{}"/>
            <property name="y_sort" type="bool" value="{}"/></properties>)",
                           z, sorted);
    };
    load_tiled(
        tmx(csv_layer("5,0,0,0") + csv_layer("6,0,7,0", "", at_z(1, true)) + csv_layer("8,0,0,0", "", at_z(2, false))));
    map().z_order = 10;
    add_sprite({10}, 1);
    add_sprite({11, -40}, 2);
    world.progress();
    EXPECT_THAT(tiles(), ElementsAre(5, 1, 6, 2, 7, 8));
}

TEST_F(Drawing, AnAnimatedTileLoopsByTheGamesTimeInlineAndFromTiled) {
    load_tiled(tmx(csv_layer("1,0,0,0"), "", R"(<tileset firstgid="1" tilewidth="32" tileheight="32">
        <image source="sheet.png"/><tile id="0"><animation><frame tileid="2" duration="100"/>
        <frame tileid="4" duration="200"/></animation></tile></tileset>)"));
    load(R"("tilesets": [{"texture_id": "sheet.png", "tile_width": 32, "tile_height": 32, "animations": [{"tile": 7},
            {"tile": 0, "frames": [{"tile": 2, "duration": 0.1}, {"tile": 4, "duration": 0.2}]}]}],
            "layers": [{"width": 2, "height": 1, "tiles": [1, 8]}])");
    for (const int wanted : {3, 5, 5, 3, 5}) {
        EXPECT_THAT(tiles(), ElementsAre(wanted, wanted, 8));
        world.progress(0.1);
    }
}

TEST_F(Drawing, AScatteredAnimationHasEachCellAtItsOwnPointAndAllAtOnePace) {
    load(R"("tilesets": [{"texture_id": "sheet.png", "tile_width": 32, "tile_height": 32, "animations":
            [{"scatter": true, "frames": [{"tile": 1}, {"tile": 2}, {"tile": 3}]}]}], "layers": [{}])");
    for (int i = 0; i < 300; ++i) map().layers[0].cells.set({i % 20 - 10, i / 20 - 7}, 1);
    world.progress(0.1);
    std::vector<int> shown = tiles();
    for (const int tile : {2, 3, 4}) EXPECT_GT(std::ranges::count(shown, tile), 70);
    world.progress(0.1);
    for (int& tile : shown) tile = tile == 4 ? 2 : tile + 1;
    EXPECT_EQ(tiles(), shown);
}

TEST_F(Drawing, ParallaxHoldsLayersAndObjectsBackAndARepeatedImageCoversTheView) {
    load_tiled(
        tmx(R"(<group parallaxx="0.25">)" + csv_layer("1,0,0,0") + R"(<objectgroup><object gid="1"/></objectgroup>
        <imagelayer offsety="10" repeatx="1"><image source="sheet.png"/></imagelayer></group>)",
            R"(parallaxoriginx="100")"));
    world.get<Transform>(entity).position.x = -500;
    world.progress();
    const std::vector<Quad> all = quads();
    ASSERT_EQ(all.size(), 2U + 11);
    EXPECT_EQ(all[0].corner, Vec2(-200, -32));
    EXPECT_EQ(all[1].corner, Vec2(-200, 0));
    EXPECT_EQ(box(all[2]), Vec4(-712, -74, -584, -10));
}

TEST_F(Drawing, TheMaterialTheLayersModeAndTheTransparentColourAreInThePaint) {
    folder.write("keyed.png", encode_png({2, 1, {255, 0, 127, 255, 255, 0, 128, 255}}));
    load_tiled(
        tmx(csv_layer("1,0,0,0") + R"(<imagelayer mode="screen"><image source="keyed.png" trans="ff007f"/></imagelayer>
        <imagelayer><image source="absent.png"/></imagelayer>)"));
    world.add(entity, Material2D{.blend_mode = BlendMode::Additive});
    world.progress();
    const auto paint = [&](int i) { return picture().paints.at(quads().at(i).paint); };
    EXPECT_EQ(paint(0).blend, BlendMode::Additive);
    EXPECT_EQ(paint(1).blend, BlendMode::Screen);
    EXPECT_THAT(paint(1).image->pixels, ElementsAre(0, 0, 0, 0, 255, 0, 128, 255));
    EXPECT_EQ(paint(2).image, world.resource<Assets>().placeholder_image());
    EXPECT_THAT(logged, ElementsAre(HasSubstr("absent.png")));
}

TEST_F(Drawing, UnlitSparesAWholeMapOrOneOfItsObjects) {
    load_tiled(tmx(csv_layer("1,0,0,0") +
                   R"(<objectgroup><object name="Lamp" gid="2" y="1"/><object gid="3" y="2"/></objectgroup>)"));
    const auto spared = [&] {
        world.progress();
        std::string all;
        for (const Quad& quad : quads()) all += picture().paints.at(quad.paint).unlit ? 'U' : '-';
        return all;
    };
    EXPECT_EQ(spared(), "---");
    world.add(world.find("Lamp"), Unlit{});
    EXPECT_EQ(spared(), "-U-");
    world.add(entity, Unlit{});
    EXPECT_EQ(spared(), "UUU");
}

// The same map at a thousandth of the size is wholly in view, and tells where every quad would be.
TEST_F(Drawing, ExactlyWhatReachesIntoTheViewIsDrawnUnderAnyParent) {
    load(
        R"("hex_side": 12, "skew": [9, -5], "tilesets": [{"tile_height": 70, "offset": [-30, 11]}], "layers": [{"offset": [50, 20]}])");
    std::mt19937 random(5); // NOLINT(bugprone-random-generator-seed): a failure must repeat
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    for (int i = 0; i < 60 * 60; ++i)
        map().layers[0].cells.set({i % 60 - 30, i / 60 - 30}, TileRef(random() % 16) << 28 | 1);
    for (int i = 0; i < 400; ++i)
        world.spawn(
            Parent{entity},
            Transform{{between(-600, 600), between(-600, 600), 0}, rotation_from_degrees({0, 0, between(0, 360)})},
            MapObject{.size = {between(1, 90), between(1, 90)},
                      .anchor = {between(-2, 2), between(-2, 2)},
                      .tile = TileRef(random() % 16) << 28 | 1});
    const Entity root = world.spawn(Transform{});
    world.set_parent(entity, root);
    for (int round = 0; round < 40; ++round) {
        map().orientation = MapOrientation(round % 5);
        map().stagger_axis = StaggerAxis(round / 5 % 2);
        world.set(entity, Transform{{between(-300, 300), between(-300, 300), 0},
                                    rotation_from_degrees({0, 0, round < 10 ? 0 : between(0, 360)})});
        const Vec3 scale{between(1.5F, 3) * (round % 3 == 0 ? -1.F : 1.F), between(1.5F, 3), 1};
        world.set(root, Transform{.scale = scale / 1024.F});
        world.progress();
        ASSERT_EQ(quads().size(), 60U * 60 + 400);
        const auto wanted = std::ranges::count_if(quads(), [](const Quad& quad) {
            const Vec2 gap = glm::abs(quad.corner + (quad.across + quad.up) / 2.F) -
                             (glm::abs(quad.across) + glm::abs(quad.up)) / 2.F;
            return gap.x * 1024 < 640 && gap.y * 1024 < 360;
        });
        world.set(root, Transform{.scale = scale});
        world.progress();
        ASSERT_EQ(std::ssize(quads()), wanted) << "round " << round;
    }
}

TEST_F(Drawing, AViewOfMillionsOfCellsGetsFewerAndLargerOnes) {
    load(R"("tile_size": [0.25, 0.25], "tilesets": [{}], "layers": [{}])");
    for (int y = 0; y < 1030; ++y) map().layers[0].cells.set_row({0, y}, std::vector<TileRef>(1030, 1));
    world.progress();
    ASSERT_EQ(list().quads().size(), 515U * 515);
    EXPECT_EQ(box(list().quads()[0]), Vec4(0, -0.5F, 0.5F, 0));
}

TEST_F(Drawing, WhatCodeGetsWrongIsLeftOutWithOneWarning) {
    load_tiled(tmx(csv_layer("1,2,0,0") + csv_layer("3,0,0,0")));
    map().layers[0].cells.set({1, 0}, 99);
    map().layers[1].opacity = NAN;
    for (int i = 0; i < 2; ++i) world.progress();
    EXPECT_THAT(tiles(), ElementsAre(1));
    EXPECT_THAT(logged, ElementsAre(HasSubstr("no tileset has"), HasSubstr("not finite")));
    for (const float size : {NAN, 0.F, INFINITY}) {
        map().tile_size.x = size;
        world.progress();
        EXPECT_THAT(quads(), IsEmpty());
    }
}

} // namespace
} // namespace orrery
