#include <orrery/app.hpp>
#include <orrery/assets.hpp>
#include <orrery/ecs.hpp>
#include <orrery/reflect.hpp>
#include <orrery/scene/files.hpp>

using namespace orrery;

struct Terrain {
    std::string heights;
    std::shared_ptr<const Image> image;

    static void describe(reflect::Describe<Terrain>& type) {
        type.field(&Terrain::heights).asset("image");
        type.field(&Terrain::image).transient();
    }
};

void fetch(Terrain& terrain, Res<const Assets> files) {
    if (!terrain.image) terrain.image = files->image(terrain.heights);
    if (!terrain.image) terrain.image = files->placeholder_image();
}

struct Dialogue {
    static constexpr std::string_view kind = "dialogue";
    std::string words;

    static std::expected<Dialogue, Diagnostic> read(const std::filesystem::path& file, Diagnostics& /*warnings*/) {
        return read_file(file).transform([](std::string text) { return Dialogue{std::move(text)}; });
    }
};

int main() {
    App app;
    app.import(assets).component<Terrain>("terrain");
    app.system<fetch>("Fetch");
    World& world = app.world();
    const Entity ground = world.spawn(Terrain{.heights = "no such file.png"});
    world.progress(0.1);
    const Assets& files = world.resource<Assets>();
    const std::shared_ptr<const Dialogue> dialogue = files.get<Dialogue>("/proc/self/comm");
    const bool is_read = dialogue && dialogue->words == "sample_assets\n";
    return is_read && world.get<const Terrain>(ground).image == files.placeholder_image() ? 0 : 1;
}
