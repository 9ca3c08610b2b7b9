#include "sample_model.hpp"
#include "scratch.hpp"

#include <glm/geometric.hpp>

#include <cmath>
#include <random>

using namespace orrery;
using reflect::Value;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

template <class Vector>
auto near(Vector wanted) {
    return testing::ResultOf([=](Vector got) { return glm::distance(got, wanted); }, testing::Lt(1e-3F));
}

class Models : public testing::Test {
protected:
    std::expected<Model, Diagnostic> open(const std::string& bytes, const std::string& name = "m.glb") {
        problems.clear();
        return read_model(files.write(name, bytes), problems);
    }
    Model read() {
        auto model = open(sample.glb());
        if (!model) throw std::runtime_error(model.error().text());
        return *model;
    }
    std::string refusal(const std::string& bytes) {
        const auto model = open(bytes);
        return model ? "it loads" : model.error().text();
    }

    Scratch files;
    SampleModel sample;
    Diagnostics problems;
};

void collect(Value& value, std::vector<Value*>& all) {
    all.push_back(&value);
    if (value.is_list())
        for (Value& item : value.items()) collect(item, all);
    if (value.is_object())
        for (reflect::Member& member : value.members()) collect(member.value, all);
}

bool keeps_its_promises(const Model& model) {
    for (const Mesh& mesh : model.meshes) {
        const std::size_t corners = 3 - std::to_underlying(mesh.topology);
        if (mesh.indices.empty() || mesh.indices.size() % corners != 0) return false;
        if (std::ranges::max(mesh.indices) >= mesh.vertices.size() || mesh.material >= model.materials.size())
            return false;
        for (const Vertex& vertex : mesh.vertices) {
            const Vec4 zero = Vec4(vertex.position, vertex.uv.x) * 0.0F + vertex.color * 0.0F + vertex.uv.y * 0;
            if (zero != Vec4(0) || !(std::abs(glm::length(vertex.normal) - 1) < 1e-3F)) return false;
        }
    }
    return model.bounds.min * 0.0F == model.bounds.max * 0.0F &&
           std::ranges::all_of(model.parts, [&](const Model::Part& part) { return part.mesh < model.meshes.size(); });
}

} // namespace

TEST_F(Models, NodesPlaceAndShareAMeshInTheDefaultScene) {
    sample.set("scene", "1").set("scenes", R"([{"nodes": [3]}, {"nodes": [0, 2]}])").set("nodes", R"([
        {"translation": [10, 0, 0], "rotation": [0, 0, 0.70710678, 0.70710678], "children": [1.0]},
        {"mesh": 0, "scale": [2, -1, 1]},
        {"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1]},
        {"mesh": 0, "translation": [99, 99, 99]}])");
    const Model model = read();
    EXPECT_EQ(model.meshes.size(), 1U);
    EXPECT_EQ(triangle_count(model), 4U);
    EXPECT_THAT(model.bounds.min, near(Vec3(0, 0, -5)));
    EXPECT_THAT(model.bounds.max, near(Vec3(11, 2, 0)));
}

TEST_F(Models, StripsFansAndLoopsBecomeLists) {
    using enum Mesh::Topology;
    sample.set("P.indices", "null").set("P.attributes.NORMAL", "0");
    const std::vector<std::pair<Mesh::Topology, std::vector<std::uint32_t>>> by_mode{
        {Points, {0, 1, 2, 3}},         {Lines, {0, 1, 2, 3}},  {Lines, {0, 1, 1, 2, 2, 3, 3, 0}},
        {Lines, {0, 1, 1, 2, 2, 3}},    {Triangles, {0, 1, 2}}, {Triangles, {0, 1, 2, 2, 1, 3}},
        {Triangles, {0, 1, 2, 0, 2, 3}}};
    for (std::size_t mode = 0; mode < by_mode.size(); ++mode) {
        sample.set("P.mode", std::to_string(mode));
        const Mesh mesh = read().meshes.at(0);
        EXPECT_EQ(std::pair(mesh.topology, mesh.indices), by_mode[mode]) << mode;
    }
}

TEST_F(Models, MissingAndBrokenNormalsComeFromTheFaces) {
    sample.set("P.attributes.POSITION", sample.accessor<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 1}));
    const Mesh flat = read().meshes.at(0);
    EXPECT_THAT(flat.vertices[flat.indices[2]].normal, near(Vec3(0, 0, 1)));
    EXPECT_THAT(flat.vertices[flat.indices[3]].normal, near(glm::normalize(Vec3(-1, -1, 1))));

    sample.set("P.attributes.NORMAL", sample.accessor<float>("VEC3", {NAN, 0, 0, 5, 0, 0, 1, 0, 0, 1, 0, 0}));
    const Mesh mended = read().meshes.at(0);
    EXPECT_THAT(mended.vertices[0].normal, near(Vec3(0, 0, 1)));
    EXPECT_THAT(mended.vertices[1].normal, near(Vec3(1, 0, 0)));
}

TEST_F(Models, IntegerAttributesAreScaledAndThreeColoursAreOpaque) {
    sample.set("P.indices", sample.accessor<std::uint8_t>("SCALAR", {3, 2, 1}));
    sample.set("P.attributes.POSITION", sample.accessor<std::int16_t>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, -300, 1, 0}));
    sample.set("P.attributes.COLOR_0",
               sample.accessor<std::uint8_t>("VEC3", {0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 51, 0}, true));
    sample.set("P.attributes.TEXCOORD_0",
               sample.accessor<std::uint16_t>("VEC2", {0, 0, 0, 0, 0, 0, 65535, 16384}, true));
    const Vertex first = read().meshes.at(0).vertices[0];
    EXPECT_THAT(first.position, near(Vec3(-300, 1, 0)));
    EXPECT_THAT(first.color, near(Vec4(1, 0.2F, 0, 1)));
    EXPECT_THAT(first.uv, near(Vec2(1, 0.25F)));
}

TEST_F(Models, ASparseAccessorLiesOverInterleavedDataOrZeros) {
    sample.set("accessors.0.bufferView", sample.view(bytes_of<float>({0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0, 9, 1, 1, 0})));
    sample.set("bufferViews.2.byteStride", "16");
    sample.view(bytes_of<std::uint8_t>({3}));
    sample.view(bytes_of<float>({0, 0, 7}));
    sample.set("accessors.0.sparse",
               R"({"count": 1, "indices": {"bufferView": 3, "componentType": 5121}, "values": {"bufferView": 4}})");
    EXPECT_THAT(read().bounds.max, near(Vec3(1, 1, 7)));
    sample.set("accessors.0.bufferView", "null");
    EXPECT_THAT(read().bounds.max, near(Vec3(0, 0, 7)));
}

TEST_F(Models, AMaterialKeepsItsFactorsTexturesAndSamplers) {
    sample.texture(R"({"bufferView": )" + sample.view(red_png()) + "}");
    sample.set("samplers", R"([{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}])");
    sample.set("textures", R"([{"source": 0}, {"source": 0, "sampler": 0}])").set("materials.0", R"({
        "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 1, 0.75], "metallicFactor": 0.25, "roughnessFactor": 1.5,
                                 "baseColorTexture": {"index": 1}, "metallicRoughnessTexture": {"index": 0}},
        "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 0, "strength": 0.5},
        "emissiveTexture": {"index": 0}, "emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "alphaCutoff": 0.125,
        "doubleSided": true,
        "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 4}}})");
    const Model model = read();
    const Material& it = model.materials.at(model.meshes.at(0).material);
    EXPECT_THAT((std::array{it.base_color.g, it.base_color.a, it.metallic, it.roughness, it.normal_scale,
                            it.occlusion_strength, it.alpha_cutoff, it.emissive.y}),
                ElementsAre(0.25F, 0.75F, 0.25F, 1, 2, 0.5F, 0.125F, 2));
    EXPECT_EQ(it.alpha, Material::Alpha::Mask);
    EXPECT_TRUE(it.double_sided);
    EXPECT_TRUE(it.unlit);
    const Texture& base = it.base_color_texture;
    ASSERT_TRUE(base.image);
    EXPECT_THAT(base.image->pixels, ElementsAre(255, 0, 0, 255));
    EXPECT_EQ(std::tuple(base.wrap_u, base.wrap_v, base.nearest),
              std::tuple(Texture::Wrap::Clamp, Texture::Wrap::Mirror, true));
    for (const Texture& other :
         {it.metallic_roughness_texture, it.normal_texture, it.occlusion_texture, it.emissive_texture})
        EXPECT_EQ(std::tuple(other.image, other.wrap_u, other.nearest),
                  std::tuple(base.image, Texture::Wrap::Repeat, false));
}

TEST_F(Models, SpecularGlossinessBecomesTheNearestNonMetal) {
    sample.set("P.material", "0").set("materials", R"([{"alphaMode": "BLEND", "extensions":
        {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0.5, 0, 0, 1], "glossinessFactor": 0.75}}}])");
    const Material it = read().materials.at(0);
    EXPECT_THAT((std::array{it.base_color.r, it.metallic, it.roughness}), ElementsAre(0.5F, 0, 0.25F));
    EXPECT_EQ(std::tuple(it.alpha, it.unlit, it.double_sided), std::tuple(Material::Alpha::Blend, false, false));
}

TEST_F(Models, TheBaseTextureChoosesAndMovesTheCoordinates) {
    sample.texture(R"({"bufferView": )" + sample.view(red_png()) + "}");
    sample.set("P.attributes.TEXCOORD_1", sample.accessor<float>("VEC2", {1, 0, 0, 1, 0, 0, 0, 0}));
    sample.set("materials.0.occlusionTexture", R"({"index": 0})");
    sample.set("materials.0.pbrMetallicRoughness.baseColorTexture", R"({"index": 0, "texCoord": 1, "extensions":
        {"KHR_texture_transform": {"offset": [10, 20], "rotation": 1.5707963, "scale": [2, 3]}}})");
    const Model model = read();
    EXPECT_THAT(model.meshes.at(0).vertices[0].uv, near(Vec2(10, 18)));
    EXPECT_THAT(model.meshes.at(0).vertices[1].uv, near(Vec2(13, 20)));
    EXPECT_FALSE(model.materials.at(0).occlusion_texture.image);
    EXPECT_THAT(lines(problems), ElementsAre(HasSubstr("warning: materials[0]: its occlusionTexture")));
}

TEST_F(Models, UrisMayHaveEscapesSpacesBackslashesAndData) {
    files.write("é ❤/my data.bin", sample.binary);
    files.write("é ❤/art/100%20.png", red_png());
    sample.set("buffers.0.uri", R"("../%C3%A9 ❤/my%20data.bin")").texture(R"({"uri": "art\\100%20.png"})");
    auto model = open("\xEF\xBB\xBF" + to_json(sample.json), "é ❤/m.gltf");
    EXPECT_TRUE(model.value().materials.at(0).base_color_texture.image);

    // The indices 3, 1, 0.
    sample.set("buffers",
               R"([{"uri": "my data.bin", "byteLength": 48}, {"uri": "data:;base64,AwABAAAA", "byteLength": 6}])");
    sample.set("bufferViews.1", R"({"buffer": 1, "byteLength": 6})").set("accessors.1.count", "3");
    model = open(to_json(sample.json), "é ❤/m.gltf");
    EXPECT_THAT(model.value().meshes.at(0).vertices[0].position, near(Vec3(1, 1, 0)));
}

TEST_F(Models, AMissingImageWarnsAndADamagedOneIsAnErrorButTheModelLoads) {
    sample.texture(R"({"uri": "a.png"})");
    EXPECT_EQ(triangle_count(read()), 2U);
    EXPECT_THAT(lines(problems), ElementsAre(HasSubstr(R"(m.glb: warning: images[0]: there is no image "a.png")")));
    files.write("a.png", red_png().substr(0, 40));
    EXPECT_EQ(triangle_count(read()), 2U);
    EXPECT_THAT(lines(problems),
                ElementsAre(HasSubstr(R"(m.glb: error: images[0]: "a.png": the PNG image is cut off)")));
}

TEST_F(Models, NothingToDrawIsAWarning) {
    sample.set("P.mode", "5").set("accessors.1.count", "2");
    EXPECT_THAT(read().parts, IsEmpty());
    EXPECT_THAT(lines(problems), ElementsAre(HasSubstr("warning: the model's default scene has nothing to draw")));
}

TEST_F(Models, EachKindOfDamageIsNamed) {
    const std::array<const char*, 3> cases[] = {
        {"asset.version", R"("1.0")", R"(the model is glTF "1.0")"},
        {"extensionsRequired", R"(["KHR_draco_mesh_compression"])", R"(needs the extension "KHR_draco)"},
        {"nodes.0.mesh", "7", "nodes[0].mesh: there is no meshes[7]"},
        {"nodes.0.scale", "[1, 1]", "nodes[0].scale: expected a list of 3"},
        {"nodes.0.scale", "[1e39, 1, 1]", "nodes[0].scale[0]: expected a finite number"},
        {"nodes", R"([{"scale": [1e30, 1, 1], "children": [1]}, {"scale": [1e30, 1, 1], "mesh": 0}])", "not finite"},
        {"nodes", R"([{"children": [1]}, {"children": [0]}])", "its own ancestor"},
        {"nodes", R"([{"children": [1, 2]}, {"children": [2]}, {}])", "nodes[2] is a child of both"},
        {"scenes.0.nodes", "[0, 0]", "nodes[0] is in the scene twice"},
        {"accessors.0.count", "3", "the index 3 is out of range: there are 3 vertices"},
        {"accessors.0.count", "4000000000", "accessors[0]: its 4000000000 elements run past the 48 bytes"},
        {"accessors.0", R"({"type": "VEC3", "componentType": 5126, "count": 4000000000})",
         "more memory than the limit"},
        {"accessors.0.type", R"("MAT4")", "accessors[0] is MAT4, where VEC3 is needed"},
        {"accessors.1.componentType", "5126", "indices must be unsigned integers"},
        {"P.attributes.NORMAL", "1", "NORMAL has 6 elements, and POSITION has 4"},
        {"bufferViews.0.byteStride", "4", "their stride is 4"},
        {"bufferViews.0.byteOffset", "4294967295", "bufferViews[0]: it ends at byte"},
        {"buffers.0.byteLength", "999", "is cut off: it has 60 of 999 bytes"},
        {"buffers.0.uri", R"("gone.bin")", R"(there is no file "gone.bin")"},
        {"buffers.0.uri", R"("data:;base64,?")", R"(in its uri, expected base64, found "?")"},
        {"buffers.0.uri", R"("data:;base64,AAAAA")", "the base64 is cut off"},
        {"buffers.0.uri", R"("data:,AAAA")", "is not base64"},
    };
    for (const auto& [path, value, cause] : cases)
        EXPECT_THAT(refusal(SampleModel().set(path, value).glb()),
                    testing::AllOf(HasSubstr("m.glb: error: "), HasSubstr(cause)));
    EXPECT_THAT(refusal("v 0 0 0\n"), HasSubstr("not a glTF or GLB model"));
    EXPECT_THAT(refusal(sample.glb().substr(0, 100)), HasSubstr("cut off: it has 100 of its"));
    EXPECT_THAT(refusal("{\"extras\": " + std::string(9999, '[')), HasSubstr("256"));
    sample.binary.replace(0, 4, bytes_of({NAN}));
    EXPECT_THAT(refusal(sample.glb()), HasSubstr("accessors[0] has a number that is not finite"));
}

TEST_F(Models, NodesMayBeAsDeepAsTheLimit) {
    const auto chain = [&](int depth) {
        std::string nodes = "[";
        for (int i = 1; i < depth; ++i) nodes += std::format(R"({{"translation": [1, 0, 0], "children": [{}]}},)", i);
        return sample.set("nodes", nodes + R"({"mesh": 0}])").glb();
    };
    EXPECT_EQ(open(chain(1024)).value().bounds.min.x, 1023);
    EXPECT_THAT(refusal(chain(1025)), HasSubstr("deeper than the limit of 1,024"));
}

TEST_F(Models, AMutatedModelIsRefusedOrSound) {
    sample.texture(R"({"bufferView": )" + sample.view(red_png()) + "}");
    sample.set("P.mode", "4").set("P.attributes.NORMAL", "0").set("textures.0.sampler", "0");
    sample.set("P.attributes.COLOR_0",
               sample.accessor<std::uint8_t>("VEC3", {1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3}, true));
    sample.set("P.attributes.TEXCOORD_0", sample.accessor<float>("VEC2", {0, 0, 1, 0, 0, 1, 1, 1}));
    sample.set("accessors.0.sparse",
               R"({"count": 2, "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 0}})");
    sample.set("samplers", R"([{"wrapS": 33071, "magFilter": 9729}])").set("materials.0.emissiveFactor", "[1, 1, 1]");
    sample.set("nodes",
               R"([{"children": [1, 2], "scale": [1, 2, 3]}, {"mesh": 0}, {"mesh": 0, "rotation": [0, 0, 0, 1]}])");
    const Value::List odd =
        SampleModel::parse(R"([null, null, null, 0, 0, 1, 1, 2, 2, 3, 4, 5, 6, -1, 0.5, 255, 5120, 5121,
        5125, 5126, 2147483648, 4294967295, 1e38, 1e300, "", "VEC4", "SCALAR", true, [], {}, [0], [{}]])")
            .items();

    const char* const asked = std::getenv("ORRERY_MUTATIONS");
    const int rounds = asked ? std::stoi(asked) : 1500;
    int loaded = 0;
    for (int seed = 0; seed < rounds; ++seed) {
        std::mt19937 random(seed);
        SampleModel changed = sample;
        for (int i = 0; i < seed % 4; ++i) {
            std::vector<Value*> all;
            collect(changed.json, all);
            *all[random() % all.size()] = odd[random() % odd.size()];
        }
        std::string bytes = changed.glb();
        if (seed % 4 == 0) {
            const std::size_t reach = seed % 8 == 0 ? bytes.size() : changed.binary.size();
            for (int i = 0; i < 2; ++i) bytes[bytes.size() - 1 - random() % reach] = static_cast<char>(random());
            if (seed % 32 == 0) bytes.resize(random() % bytes.size());
        }
        const auto model = open(bytes);
        loaded += model.has_value();
        // What assimp itself refuses is something that the checks before it have missed.
        ASSERT_TRUE(model ? keeps_its_promises(*model) : !model.error().message.contains("cannot be imported"))
            << "seed " << seed << ": " << (model ? "" : model.error().message);
    }
    EXPECT_GT(loaded, rounds / 10);
    EXPECT_LT(loaded, rounds - rounds / 10);
}

TEST_F(Models, RealOnesHaveTheirKnownTrianglesAndBounds) {
    const char* const data = std::getenv("ORRERY_TEST_DATA");
    if (!data) GTEST_SKIP() << "ORRERY_TEST_DATA is not set";
    const std::filesystem::path folder = data;
    const Value figures = JsonDocument::open(folder / "figures.json").value().read(problems);
    const auto point = [](const Value& list) {
        return Vec3(list.items()[0].number(), list.items()[1].number(), list.items()[2].number());
    };
    ASSERT_THAT(figures["models"].members().size(), testing::Gt(0U));
    for (const auto& [name, known] : figures["models"].members()) {
        const auto model = read_model(folder / name, problems);
        ASSERT_TRUE(model) << model.error().text();
        EXPECT_TRUE(keeps_its_promises(*model)) << name;
        EXPECT_EQ(triangle_count(*model), known["triangles"].to_unsigned()) << name;
        EXPECT_THAT(triangle_bounds(*model).min, near(point(known["min"]))) << name;
        EXPECT_THAT(triangle_bounds(*model).max, near(point(known["max"]))) << name;
    }
    EXPECT_THAT(lines(problems), IsEmpty());
}
