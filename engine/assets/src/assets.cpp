#include "shelf.hpp"

#include <orrery/app/app.hpp>
#include <orrery/assets/shapes.hpp>
#include <orrery/ecs/res.hpp>

#include <array>

namespace orrery {
namespace {

namespace fs = std::filesystem;

template <class T>
std::shared_ptr<const T> share(T&& asset) {
    return std::make_shared<const T>(std::forward<T>(asset));
}

/// Magenta and light grey squares, which nobody takes for art. The grey shows under any tint.
Image make_checks() {
    constexpr std::uint32_t side = 64, square = 16;
    constexpr std::array<std::uint8_t, 4> magenta{255, 0, 255, 255}, grey{192, 192, 192, 255};
    Image image{.width = side, .height = side};
    for (std::uint32_t y = 0; y < side; ++y)
        for (std::uint32_t x = 0; x < side; ++x)
            image.pixels.append_range((x / square + y / square) % 2 == 0 ? magenta : grey);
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
    struct Other {
        Kind kind;
        Shelf<void> shelf;

        Other(Cache& cache, const Kind& of)
            : kind(of), shelf(of.name, cache.paths, [&cache, read = of.read](const fs::path& file) {
                  Diagnostics problems;
                  Erased asset = read(file, problems);
                  cache.log_once(problems);
                  return asset;
              }) {}
    };

    explicit Cache(AssetPaths& from)
        : paths(from),
          images("image", paths, [](const fs::path& file) { return read_image(file).transform(share<Image>); }),
          models("model", paths, [this](const fs::path& file) { return read(file).transform(share<Model>); }) {
        for (std::size_t i = 0; i < shapes.size(); ++i) shapes[i] = share(make_shape(static_cast<Shape3D>(i)));
    }

    std::expected<Model, Diagnostic> read(const fs::path& file) {
        Diagnostics problems;
        auto model = read_model(file, problems, [this](const fs::path& image) { return images.open(image); });
        log_once(problems);
        return model;
    }

    void log_once(const Diagnostics& problems) {
        const std::scoped_lock lock(mutex);
        for (const Diagnostic& problem : problems)
            if (logged.insert(problem.text()).second) problem.log();
    }

    Shelf<void>& shelf_of(const Kind& kind) {
        const std::scoped_lock lock(mutex);
        return others.try_emplace(kind.name, *this, kind).first->second.shelf;
    }

    AssetPaths& paths;
    Shelf<Image> images;
    Shelf<Model> models;
    std::map<std::string_view, Other> others;
    std::array<std::shared_ptr<const Model>, std::to_underlying(Shape3D::Mesh)> shapes;
    std::shared_ptr<const Image> checks = std::make_shared<const Image>(make_checks());
    std::shared_ptr<const Model> checked_box = std::make_shared<const Model>(make_checked_box(checks));
    /// A file that is read again does not repeat its problems.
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

std::shared_ptr<const void> Assets::get(const Kind& kind, std::string_view path) const {
    return cache_->shelf_of(kind).get(path);
}

void Assets::add_kind(const Kind& kind) {
    cache_->shelf_of(kind);
}

Diagnostics Assets::check(std::string_view kind, const fs::path& file) const {
    Diagnostics problems;
    const auto note = [&](auto asset) {
        if (!asset) problems.push_back(std::move(asset.error()));
    };
    const std::scoped_lock lock(cache_->mutex);
    if (kind == "model")
        note(read_model(file, problems));
    else if (kind == "image")
        note(read_image(file));
    else if (const auto other = cache_->others.find(kind); other != cache_->others.end())
        note(other->second.kind.read(file, problems));
    return problems;
}

std::size_t Assets::size() const {
    const std::scoped_lock lock(cache_->mutex);
    std::size_t count = cache_->models.size() + cache_->images.size();
    for (const auto& [name, other] : cache_->others) count += other.shelf.size();
    return count;
}

void Assets::release_unused() {
    for (auto& [name, other] : cache_->others) other.shelf.release_unused();
    cache_->models.release_unused();
    cache_->images.release_unused();
}

void assets(App& app) {
    app.world().emplace_resource<Assets>(app);
    app.system("AssetRelease", [](Res<Assets> files) { files->release_unused(); }).phase(OnLoad);
}

} // namespace orrery
