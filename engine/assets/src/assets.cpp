#include "shelf.hpp"

#include <orrery/app/app.hpp>
#include <orrery/assets/shapes.hpp>
#include <orrery/ecs/res.hpp>

#include <array>

namespace orrery {
namespace {

/// Magenta and black squares, which nobody takes for art.
Image make_checks() {
    constexpr std::uint32_t side = 64, square = 16;
    Image image{.width = side, .height = side};
    for (std::uint32_t y = 0; y < side; ++y)
        for (std::uint32_t x = 0; x < side; ++x) {
            const std::uint8_t level = (x / square + y / square) % 2 == 0 ? 255 : 0;
            image.pixels.insert(image.pixels.end(), {level, 0, level, 255});
        }
    return image;
}

Model make_checked_box(std::shared_ptr<const Image> checks) {
    Model box = make_shape(Shape3D::Box);
    box.materials[0].base_color_texture = {.image = std::move(checks), .nearest = true};
    box.materials[0].unlit = true;
    return box;
}

} // namespace

struct Assets::Cache {
    explicit Cache(AssetPaths& paths)
        : images("image", paths, read_image),
          models("model", paths, [this](const std::filesystem::path& file) { return read(file); }) {
        for (std::size_t i = 0; i < shapes.size(); ++i)
            shapes[i] = std::make_shared<const Model>(make_shape(static_cast<Shape3D>(i)));
    }

    std::expected<Model, Diagnostic> read(const std::filesystem::path& file) {
        Diagnostics problems;
        auto model =
            read_model(file, problems, [this](const std::filesystem::path& image) { return images.open(image); });
        const std::scoped_lock lock(mutex);
        for (const Diagnostic& problem : problems)
            if (logged.insert(problem.text()).second) problem.log();
        return model;
    }

    Shelf<Image> images;
    Shelf<Model> models;
    std::array<std::shared_ptr<const Model>, std::to_underlying(Shape3D::Mesh)> shapes;
    std::shared_ptr<const Image> checks = std::make_shared<const Image>(make_checks());
    std::shared_ptr<const Model> checked_box = std::make_shared<const Model>(make_checked_box(checks));
    /// A model that is read again does not repeat its problems.
    std::set<std::string> logged;
    std::mutex mutex;
};

Assets::Assets(App& app) : cache_(std::make_unique<Cache>(AssetPaths::of(app))) {}

Assets::~Assets() = default;

std::shared_ptr<const Model> Assets::model(std::string_view path) const {
    return cache_->models.get(path);
}

std::shared_ptr<const Image> Assets::image(std::string_view path) const {
    return cache_->images.get(path);
}

std::shared_ptr<const Model> Assets::shape(Shape3D shape) const {
    return cache_->shapes[std::to_underlying(shape < Shape3D::Mesh ? shape : Shape3D::Box)];
}

std::shared_ptr<const Model> Assets::placeholder_model() const {
    return cache_->checked_box;
}

std::shared_ptr<const Image> Assets::placeholder_image() const {
    return cache_->checks;
}

std::size_t Assets::size() const {
    return cache_->models.size() + cache_->images.size();
}

void Assets::release_unused() {
    cache_->models.release_unused();
    cache_->images.release_unused();
}

void assets(App& app) {
    app.world().emplace_resource<Assets>(app);
    app.system("AssetRelease", [](Res<Assets> files) { files->release_unused(); }).phase(OnLoad);
}

} // namespace orrery
