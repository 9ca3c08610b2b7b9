#include <orrery/app.hpp>
#include <orrery/assets.hpp>
#include <orrery/ecs.hpp>
#include <orrery/reflect.hpp>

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

int main() {
    App app;
    app.import(assets).component<Terrain>("terrain");
    app.system<fetch>("Fetch");
    World& world = app.world();
    const Entity ground = world.spawn(Terrain{.heights = "no such file.png"});
    world.progress(0.1);
    return world.get<const Terrain>(ground).image == world.resource<Assets>().placeholder_image() ? 0 : 1;
}
