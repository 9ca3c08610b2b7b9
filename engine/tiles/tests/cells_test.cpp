#include <orrery/reflect.hpp>
#include <orrery/tiles.hpp>

#include <glm/ext/matrix_transform.hpp>
#include <gmock/gmock.h>

#include <random>

namespace orrery {
namespace {

using glm::dvec2;
using testing::ElementsAre;
using testing::IsEmpty;

/// By row and then column.
using PlainCells = std::map<std::pair<int, int>, TileRef>;

std::vector<PlacedTile> differences(PlainCells now, const PlainCells& before) {
    for (const auto& [at, tile] : before) now.try_emplace(at, 0);
    std::vector<PlacedTile> all;
    for (const auto& [at, tile] : now)
        if (tile != (before.contains(at) ? before.at(at) : 0)) all.push_back({at.second, at.first, tile});
    return all;
}

TEST(TileCells, AgreeWithAPlainMapNearAndFarAndLeaveTheirCopiesAlone) {
    std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): a failure must repeat
    const auto coordinate = [&](int round) {
        constexpr int spots[] = {0, 120, -1030, 70'000, INT_MAX - 20, INT_MIN + 20};
        const int spot = spots[random() % (1 + round / 4)];
        return spot + (static_cast<int>(random() % 41) - 20);
    };
    TileCells cells;
    PlainCells model;
    for (int round = 0; round < 24; ++round) {
        const TileCells copy = cells;
        const PlainCells before = model;
        for (int i = 0; i < 200; ++i) {
            const Cell cell{coordinate(round), coordinate(round)};
            const auto tile = static_cast<TileRef>(random() % 3);
            cells.set(cell, model[{cell.y, cell.x}] = tile);
        }
        for (const auto& [at, tile] : model) ASSERT_EQ(cells.get({at.second, at.first}), tile);
        ASSERT_EQ(cells.changes_since(copy), differences(model, before));
        ASSERT_EQ(copy.changes_since({}), differences(before, {}));

        std::vector<PlacedTile> wanted = differences(model, {}), found;
        ASSERT_EQ(cells.count(), wanted.size());
        const CellArea area{{-1025, -7}, {125, INT_MAX}};
        std::erase_if(wanted, [&](PlacedTile at) { return at.x < -1025 || at.x > 125 || at.y < -7; });
        cells.collect(area, found);
        ASSERT_EQ(found, wanted);
    }
}

TEST(TileCells, HashByWhatTheyHoldAndNotByHowTheyCameToHoldIt) {
    TileCells straight, winding;
    straight.set_row({14, 2}, std::vector<TileRef>{1, 0, 2, 3});
    for (const auto [x, y, tile] : {PlacedTile{17, 2, 3}, {900, -900, 5}, {16, 2, 9}, {14, 2, 1}, {16, 2, 2}})
        winding.set({x, y}, tile);
    EXPECT_NE(reflect::hash(straight), reflect::hash(winding));
    winding.set({900, -900}, tile_flip_x);
    EXPECT_EQ(reflect::hash(straight), reflect::hash(winding));
    winding.set({14, 2}, 2);
    winding.set({16, 2}, 1);
    EXPECT_NE(reflect::hash(straight), reflect::hash(winding));
}

TEST(TileCells, DropWhatARowHasPastTheLastColumn) {
    TileCells cells;
    cells.set_row({INT_MAX, 0}, std::vector<TileRef>{1, 2, 3});
    EXPECT_THAT(cells.changes_since({}), ElementsAre(PlacedTile{INT_MAX, 0, 1}));
}

/// The top left of the cell's box, with y down, as Tiled counts.
dvec2 top_left(const Tilemap& map, Cell cell) {
    return (CellGrid(map).corner(cell) + dvec2(0, map.tile_size.y)) * dvec2(1, -1);
}

TEST(CellGrid, ShiftsTheOddOrTheEvenRowsOfHexagons) {
    Tilemap map{.orientation = MapOrientation::Hexagonal, .hex_side = 16};
    EXPECT_EQ(top_left(map, {0, 1}), dvec2(16, 24));
    EXPECT_EQ(top_left(map, {0, -1}), dvec2(16, -24));
    map.stagger_index = StaggerIndex::Even;
    EXPECT_EQ(top_left(map, {0, 1}), dvec2(0, 24));
    EXPECT_EQ(top_left(map, {0, 0}), dvec2(16, 0));
    map.stagger_axis = StaggerAxis::X;
    EXPECT_EQ(top_left(map, {2, 1}), dvec2(48, 48));
}

TEST(CellGrid, HangsAnIsometricGridFromItsTopVertexAndSkewsAnObliqueOne) {
    const Tilemap isometric{.tile_size = {64, 32}, .orientation = MapOrientation::Isometric};
    EXPECT_EQ(isometric.centre_of({0, 0}), Vec2(0, -16));
    EXPECT_EQ(isometric.centre_of({2, 1}), Vec2(32, -64));
    const Tilemap oblique{.orientation = MapOrientation::Oblique, .skew = {16, -8}};
    EXPECT_EQ(CellGrid(oblique).corner({2, 1}), dvec2(96, -80));
}

// With these proportions the cells are squares and regular hexagons, so a point is in the one with the nearest centre.
TEST(CellGrid, FindsTheCellUnderAPointInEveryOrientationAndPose) {
    std::vector<Tilemap> maps{{}, {.orientation = MapOrientation::Isometric}};
    for (const StaggerAxis axis : {StaggerAxis::X, StaggerAxis::Y})
        for (const StaggerIndex index : {StaggerIndex::Odd, StaggerIndex::Even}) {
            maps.push_back({.orientation = MapOrientation::Staggered, .stagger_axis = axis, .stagger_index = index});
            Tilemap& hexagons = maps.emplace_back(maps.back());
            hexagons.orientation = MapOrientation::Hexagonal;
            hexagons.hex_side = 16;
            hexagons.tile_size[axis == StaggerAxis::X ? 1 : 0] = 27.712813F;
        }
    const Mat4 pose = glm::scale(glm::rotate(glm::translate(Mat4(1), {40, -9, 0}), 0.7F, {0, 0, 1}), {-2, 2, 1});
    std::mt19937 random(3); // NOLINT(bugprone-random-generator-seed): a failure must repeat
    std::uniform_real_distribution<float> coordinate(-400, 400);
    for (const Tilemap& map : maps)
        for (int i = 0; i < 500; ++i) {
            const Vec2 point{coordinate(random), coordinate(random)};
            const Cell cell = map.cell_at(point, pose).value();
            const auto away = [&](Cell of) { return glm::length(map.centre_of(of, pose) - point); };
            for (int k = 0; k < 25; ++k)
                ASSERT_LE(away(cell), away(cell + Cell(k % 5 - 2, k / 5 - 2)) + 0.01F) << "map " << &map - maps.data();
        }
}

TEST(CellGrid, GoesFromACellToItsCentreAndBackWithALayersOffset) {
    const Tilemap map{.tile_size = {30, 20}, .orientation = MapOrientation::Oblique, .skew = {11, -4}};
    const MapLayer layer{.offset = {100, 7}};
    EXPECT_EQ(map.centre_of({-3, 5}, Mat4(1), &layer), map.centre_of({-3, 5}) + layer.offset);
    EXPECT_EQ(map.cell_at(map.centre_of({-3, 5}, Mat4(1), &layer), Mat4(1), &layer), Cell(-3, 5));
}

TEST(CellGrid, HasNoCellForNumbersThatMeanNothing) {
    for (const MapOrientation orientation : {MapOrientation::Orthogonal, MapOrientation::Hexagonal}) {
        const Tilemap map{.orientation = orientation};
        EXPECT_FALSE(map.cell_at({NAN, 0}));
        EXPECT_FALSE(map.cell_at({0, 1e30F}));
        EXPECT_FALSE(map.cell_at({1, 1}, Mat4(0)));
        EXPECT_FALSE((Tilemap{.tile_size = {0, 0}, .orientation = orientation}.cell_at({1, 1})));
    }
}

TEST(Tilemap, PlacesATilesShapesAsTheTileIsDrawn) {
    Tilemap map{.tilesets = {{.tiles = {{.id = 1, .shapes = {{.points = {{0, 0}, {16, 0}, {16, 8}}}}}}}},
                .layers = {{.offset = {100, 0}}}};
    MapLayer& layer = map.layers[0];
    layer.cells.set_row({0, 1}, std::vector<TileRef>{1, 2 | tile_flip_x});
    EXPECT_THAT(map.shapes_at(layer, {0, 1}), IsEmpty());
    EXPECT_THAT(map.shapes_at(layer, {1, 1}).at(0).points, ElementsAre(Vec2(164, -64), Vec2(132, -64), Vec2(132, -48)));
}

} // namespace
} // namespace orrery
