// The limits on any file: its size and its nesting, through each reader.
#include "capped.hpp"
#include "models.hpp"

namespace {

namespace fs = std::filesystem;

/// A file that a game reads, and the components that make it do so.
struct Use {
    std::string file;
    std::string components;
};

const Use json_uses[] = {
    {"main.scene", R"("sprite": {})"},
    {"project.json", R"("sprite": {})"},
    {"a.prefab", R"("prefab_instance": {"prefab_id": "a.prefab"})"},
    {"a.atlas", R"("sprite": {"texture_id": "a.atlas"})"},
    {"a.material", R"("sprite": {}, "material": {"material_id": "a.material"})"},
    {"a.particle", R"("particle_emitter": {"particle_source": "a.particle"})"},
    {"a.gltf", R"("mesh_3d": {"source": "a.gltf"})"},
    {"a.tmj", R"("tilemap": {"source": "a.tmj"})"},
};

const Use xml_uses[] = {
    {"a.tmx", R"("tilemap": {"source": "a.tmx"})"},
    {"a.tsx", R"("tilemap": {"source": "uses_tileset.tmx"})"},
    {"a.tx", R"("tilemap": {"source": "uses_template.tmx"})"},
};

const Use other_uses[] = {
    {"a.png", R"("sprite": {"texture_id": "a.png"})"},
    {"a.ttf", R"("text": {"text": "Hi", "font_id": "a.ttf"})"},
    {"a.wav", R"("audio_source": {"clip_id": "a.wav", "auto_play": true})"},
    {"a.glb", R"("mesh_3d": {"source": "a.glb"})"},
    {"a.bin", R"("mesh_3d": {"source": "uses_buffer.gltf"})"},
    {"a.jpg", R"("mesh_3d": {"source": "uses_image.gltf"})"},
};

constexpr std::uintmax_t gibibyte = 1 << 30;
constexpr const char* past_size = "the limit of 1 GiB";
constexpr const char* past_depth = "nested deeper than the limit of 256";

class FileLimits : public Capped {
protected:
    FileLimits() {
        const std::string map = R"(<map width="1" height="1" tilewidth="8" tileheight="8">)";
        scratch.write("uses_tileset.tmx", map + R"(<tileset firstgid="1" source="a.tsx"/></map>)");
        scratch.write("uses_template.tmx", map + R"(<objectgroup><object template="a.tx"/></objectgroup></map>)");
        scratch.write("uses_buffer.gltf", model_with(R"("uri": "a.jpg")", "a.bin"));
        scratch.write("uses_image.gltf", model_with(R"("uri": "a.jpg")"));
        write_scene(R"("sprite": {})");
    }

    /// The file is `start`, and then a hole up to `size`.
    void expect_refused(const Use& use, std::string_view cause, std::string_view start, std::uintmax_t size = 0) {
        write_scene(use.components);
        const fs::path file = scratch.write(use.file, start);
        if (size != 0) fs::resize_file(file, size);
        EXPECT_TRUE(refuses_game(cause)) << use.file;
        fs::remove(file);
    }
};

TEST_F(FileLimits, AnyFileOfAGameIsRefusedPastOneGibibyte) {
    for (const std::uintmax_t size : {gibibyte + 1, 64 * gibibyte}) {
        for (const std::span<const Use> uses :
             std::initializer_list<std::span<const Use>>{json_uses, xml_uses, other_uses})
            for (const Use& use : uses) expect_refused(use, past_size, "", size);
        expect_refused({"a.lua", R"("script": {"source_path": "a.lua"})"}, "32 MiB", "", size);
        expect_refused({"a.js", R"("script": {"source_path": "a.js"})"}, "32 MiB", "", size);
    }
}

TEST_F(FileLimits, SoIsAnyThatACommandIsGiven) {
    for (const char* name : {"a.scene", "a.glb", "a.png", "a.tmx", "a.wav"})
        fs::resize_file(scratch.write(name, ""), gibibyte + 1);
    for (const char* name : {"a.glb", "a.png", "a.tmx", "a.wav"}) EXPECT_TRUE(refuses({"inspect", name}, past_size));
    for (const char* option : {"--input", "--load", "--replay"})
        EXPECT_TRUE(refuses(run({option, "a.glb"}), past_size));
    for (const char* command : {"serve", "systems", "components", "definitions"})
        EXPECT_TRUE(refuses({command, "a.scene"}, past_size));
    EXPECT_TRUE(refuses({"explain", "a.scene", "--frames", "1", "--entity", "A"}, past_size));
    EXPECT_TRUE(refuses({"diff", "a.glb", "a.glb"}, past_size));
    scratch.write("project.json", R"({"default_scene": "a.scene"})");
    EXPECT_TRUE(refuses({"pack", ".", "--out", "packed"}, past_size));
}

TEST_F(FileLimits, AFileWithNoEndIsRefusedAtTheLimit) {
    EXPECT_TRUE(refuses(run({"--input", "/dev/zero"}), past_size));
}

TEST_F(FileLimits, NestingIsRefusedPast256) {
    for (const std::size_t depth : {257, 1'000'000}) {
        const std::string json = repeated(R"({"a":)", depth) + "1" + repeated("}", depth);
        for (const Use& use : json_uses) expect_refused(use, past_depth, json);
        const std::string xml = repeated("<group>", depth) + repeated("</group>", depth);
        for (const Use& use : xml_uses) expect_refused(use, past_depth, xml);

        write_scene(R"("sprite": {})");
        scratch.write("input.json", repeated("[", depth) + repeated("]", depth));
        EXPECT_TRUE(refuses(run({"--input", "input.json"}), past_depth));
        const auto size = static_cast<std::uint32_t>(json.size());
        scratch.write("a.glb",
                      "glTF" + little_endian(2) + little_endian(size + 20) + little_endian(size) + "JSON" + json);
        EXPECT_TRUE(refuses({"inspect", "a.glb"}, past_depth));
    }
}

TEST_F(FileLimits, NestingIsNamedEvenWhereParsingItAllWouldNotFit) {
    cap_mebibytes = 512;
    expect_refused(json_uses[0], past_depth, repeated("[", 50'000'000));
    expect_refused(xml_uses[0], past_depth, repeated("<a>", 10'000'000));
}

TEST_F(FileLimits, OneThatIsWithinThemAndDoesNotFitIsNamed) {
    cap_mebibytes = 512;
    const char* const no_room = "there is not enough memory to read it";
    expect_refused(json_uses[0], std::format("main.scene: error: {}", no_room), "", gibibyte);
    expect_refused(json_uses[0], std::format("main.scene: error: {}", no_room),
                   R"({"name": ")" + repeated("a", 50'000'000) + R"("})");
    expect_refused(xml_uses[0], no_room, "<map>" + repeated("<a/>", 10'000'000) + "</map>");
}

} // namespace
