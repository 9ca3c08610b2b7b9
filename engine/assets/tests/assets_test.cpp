#include "sample_model.hpp"
#include "scratch.hpp"

#include <orrery/app/scoped_sink.hpp>
#include <orrery/scene.hpp>

#include <glm/geometric.hpp>

#include <numbers>

using namespace orrery;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

struct Look {
    std::string model;
    std::vector<std::string> frames;
    std::string label;
    ComponentBag later;

    static void describe(reflect::Describe<Look>& type) {
        type.field(&Look::model).asset("model");
        type.field(&Look::frames).asset("image");
    }
};

class AssetFiles : public testing::Test {
protected:
    AssetFiles() {
        app.import(assets).import(scene_components).component<Look>("look");
        files.write("project.json", "{}");
    }

    LoadResult load(const std::string& entities = "", LoadOptions options = {}) {
        files.write("main.scene", "{\"entities\": [" + entities + "]}");
        return load_game(app, files.path, options);
    }
    const Assets& cache() { return app.world().resource<Assets>(); }
    void play(int frames) {
        for (int i = 0; i < frames; ++i) app.world().progress(0.01);
    }

    Scratch files;
    App app;
    std::vector<std::string> logged;
    orrery::log::ScopedSink sink{[this](orrery::log::Level, std::string_view line) { logged.emplace_back(line); }};
};

} // namespace

TEST_F(AssetFiles, EverySpellingOfAPathIsOneAssetThatGoesWithItsLastHandle) {
    const auto file = files.write("assets/art/a.png", red_png());
    std::filesystem::create_symlink(file, files.path / "link.png");
    files.write("assets/m.glb", SampleModel().texture(R"({"uri": "art/a.png"})").glb());
    ASSERT_TRUE(load());
    auto model = cache().model("m.glb");
    ASSERT_TRUE(model);
    for (const char* path : {"art/a.png", "art\\a.png", "./assets/art/../art/a.png", "link.png", file.c_str()})
        EXPECT_EQ(cache().image(path), model->materials[0].base_color_texture.image) << path;
    EXPECT_EQ(cache().size(), 2U);
    model.reset();
    EXPECT_EQ(cache().size(), 0U);
    EXPECT_THAT(logged, IsEmpty());
}

TEST_F(AssetFiles, AFileThatKeepsComingBackLingersAndIsThenFreed) {
    files.write("a.png", red_png());
    ASSERT_TRUE(load());
    ASSERT_TRUE(cache().image("a.png"));
    const std::weak_ptr second = cache().image("a.png");
    for (int i = 0; i < 3; ++i) {
        play(Assets::linger_frames);
        ASSERT_FALSE(second.expired());
        cache().image("a.png");
    }
    play(Assets::linger_frames + 1);
    EXPECT_TRUE(second.expired());
    EXPECT_EQ(cache().size(), 0U);
}

TEST_F(AssetFiles, AMissingOrDamagedFileIsLoggedOnceAndTriedAgainAfterALoad) {
    files.write("bad.glb", "glTF");
    ASSERT_TRUE(load());
    for (const char* start : {"", "./", ""}) {
        EXPECT_FALSE(cache().image(start + std::string("gone.png")));
        EXPECT_FALSE(cache().model(start + std::string("bad.glb")));
    }
    EXPECT_THAT(logged, ElementsAre(R"(warning: there is no image "gone.png" in the project's folder or its assets/)",
                                    EndsWith("bad.glb: the GLB file is cut off in its header")));
    files.write("bad.glb", SampleModel().glb());
    files.write("gone.png", red_png());
    ASSERT_TRUE(load());
    EXPECT_TRUE(cache().model("bad.glb"));
    EXPECT_TRUE(cache().image("gone.png"));
}

TEST_F(AssetFiles, ScenesWithoutAProjectEachFindTheirOwn) {
    const Scratch other;
    for (const std::string name : {"a", "b"}) {
        other.write(std::format("{0}/{0}.png", name), red_png());
        ASSERT_TRUE(load_scene(app, other.write(name + "/s.scene", R"({"entities": []})")));
    }
    EXPECT_TRUE(cache().image("a.png"));
    EXPECT_TRUE(cache().image("b.png"));
}

TEST_F(AssetFiles, LoadingNamesEachMissingFileOnceWithItsEntityAndField) {
    const auto present = files.write("assets/here.png", red_png());
    files.write("p.prefab", R"({"name": "P", "components": {"look": {"model": "p.glb"}}})");
    const std::string entities = R"(
        {"name": "A", "components": {"look": {"model": "a.glb", "frames": ["here.png", "", "b.png"], "label": "x"}}},
        {"name": "B", "components": {"look": {"model": "a.glb", "later": {"look": {"model": "c.glb"}}}}},
        {"name": "C", "components": {"prefab_instance": {"prefab_id": "p", "overrides": {"look.model": "d.glb"}}}})";
    EXPECT_FALSE(load(entities, {.strict = true}));
    const LoadResult result = load(entities);
    EXPECT_TRUE(result);
    EXPECT_THAT(lines(result.diagnostics),
                ElementsAre(HasSubstr(R"(main.scene:2:56: warning: entity "A", look.model: there is no model "a.glb")"),
                            HasSubstr(R"(entity "A", look.frames[2]: there is no image "b.png")"),
                            HasSubstr(R"(entity "B", look.later.look.model: there is no model "c.glb")"),
                            HasSubstr(R"(entity "C", override "look.model": there is no model "d.glb")"),
                            HasSubstr(R"(entity "P", look.model: there is no model "p.glb")")));
    EXPECT_THAT(result.files, testing::Contains(present));
    EXPECT_FALSE(cache().model("a.glb") || cache().model("p.glb") || cache().image("b.png"));
    EXPECT_THAT(logged, IsEmpty());
}

TEST_F(AssetFiles, CheckingAGameReportsEachDamagedFileOnce) {
    files.write("bad.png", "text");
    files.write("good.glb", SampleModel().glb());
    files.write("other.scene",
                R"({"entities": [{"components": {"look": {"model": "bad.png", "frames": ["./bad.png"]}}}]})");
    ASSERT_TRUE(load(R"({"components": {"look": {"model": "good.glb", "frames": ["bad.png"]}}})"));
    EXPECT_THAT(lines(check_game(app, files.path, std::bind_front(&Assets::check, &app.world().resource<Assets>()))),
                ElementsAre(EndsWith("bad.png: error: this is not a PNG or JPEG image"),
                            EndsWith("bad.png: error: this is not a glTF or GLB model")));
}

TEST_F(AssetFiles, ShapesHaveTheCollidersSizeFaceOutwardAndDoNotMirrorAnImage) {
    constexpr float pi = std::numbers::pi_v<float>;
    const std::tuple<Shape3D, float, float> shapes[] = {{Shape3D::Box, 0.5F, 1},
                                                        {Shape3D::Sphere, 0.5F, pi / 6},
                                                        {Shape3D::Capsule, 1, pi / 6 + pi / 4},
                                                        {Shape3D::Cylinder, 0.5F, pi / 4},
                                                        {Shape3D::Plane, 0, 0}};
    for (const auto& [shape, top, wanted_volume] : shapes) {
        SCOPED_TRACE(static_cast<int>(shape));
        const auto model = cache().shape(shape);
        EXPECT_EQ(model->bounds.max, Vec3(0.5F, top, 0.5F));
        EXPECT_EQ(model->bounds.min, -model->bounds.max);
        const Mesh& mesh = model->meshes.at(0);
        float volume = 0;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const Vertex &a = mesh.vertices.at(mesh.indices[i]), &b = mesh.vertices.at(mesh.indices[i + 1]),
                         &c = mesh.vertices.at(mesh.indices[i + 2]);
            const Vec3 face = glm::cross(b.position - a.position, c.position - a.position);
            volume += glm::dot(a.position, face) / 6;
            for (const Vertex& corner : {a, b, c}) ASSERT_NEAR(glm::dot(glm::normalize(face), corner.normal), 1, 0.02);
            // As v goes down, a triangle that is not mirrored is clockwise in u and v.
            ASSERT_LT(glm::cross(Vec3(b.uv - a.uv, 0), Vec3(c.uv - a.uv, 0)).z, 0);
        }
        EXPECT_NEAR(volume, wanted_volume, 0.015);
    }
}
