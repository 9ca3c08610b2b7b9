#include "flat_stage.hpp"

#include <orrery/components/collider_2d.hpp>

using namespace orrery;

namespace {

class Wireframes2D : public FlatStage {
protected:
    /// Whether a line passes within a pixel of the point.
    bool is_drawn(Vec2 point) const {
        return std::ranges::any_of(quads(), [&](const Quad& quad) {
            const float share = glm::dot(point - quad.corner, quad.across) / glm::dot(quad.across, quad.across);
            return glm::distance(quad.corner + quad.up / 2.F + quad.across * std::clamp(share, 0.F, 1.F), point) < 1;
        });
    }
    Debug& debug() { return world.resource<Debug>(); }
};

TEST_F(Wireframes2D, FollowThePoseAndEditsAndGoWithDebug) {
    const LoadResult loaded = load(
        R"({"name": "C", "components": {"transform": {"position": [100, 0], "rotation": 1.5707963, "scale": [2, 1]},
        "collider": {"shape": {"Box": {"width": 40, "height": 10}}, "offset": [10, 0], "debug_color": [1, 0, 0]}}})");
    ASSERT_FALSE(has_errors(loaded.diagnostics));
    play();
    EXPECT_TRUE(quads().empty());
    debug().enabled = true;
    play();
    ASSERT_EQ(quads().size(), 4U);
    EXPECT_TRUE(is_drawn({100, 60}) && is_drawn({105, 0}) && is_drawn({100, -20}) && !is_drawn({100, 0}));
    EXPECT_EQ(std::pair(quads()[0].color.r, quads()[0].color.g), std::pair(1.F, 0.F));
    EXPECT_TRUE(paint_of(quads()[0]).unlit);
    EXPECT_EQ(debug().wireframes, 1U);

    world.get<Collider2D>(world.find("C")) = {shape_2d::Capsule{30, 10}};
    play();
    EXPECT_TRUE(is_drawn({60, 0}) && is_drawn({140, 0}) && is_drawn({100, 20}));
    debug().enabled = false;
    play();
    EXPECT_TRUE(quads().empty());
    EXPECT_EQ(debug().wireframes, 0U);
}

TEST_F(Wireframes2D, ShowMergedTilesAndJoints) {
    const LoadResult loaded =
        load(R"({"name": "Map", "components": {"tilemap_collider": {}, "tilemap": {"visible": false, "tilesets": [{}],
        "layers": [{"collision": true, "width": 3, "height": 1, "tiles": [1, 1, 0]}]}}},
        {"components": {"transform": {"position": [-200, 100]}, "joint": {"target_entity": "Map"}}})");
    ASSERT_FALSE(has_errors(loaded.diagnostics));
    debug().enabled = true;
    play();
    EXPECT_TRUE(is_drawn({32, 0}) && is_drawn({64, -16}) && !is_drawn({32, -16}) && !is_drawn({80, 0}));
    EXPECT_TRUE(is_drawn({-100, 50}));
}

} // namespace
