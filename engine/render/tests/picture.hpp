// A renderer on lavapipe whose validation layer must stay silent, and the parts of small scenes.
#pragma once

#include "log_lines.hpp"

#include <orrery/assets/shapes.hpp>
#include <orrery/render.hpp>

#include <glm/ext/matrix_transform.hpp>
#include <gmock/gmock.h>

#include <cstdlib>
#include <fstream>
#include <optional>

namespace orrery::testing {

using ::testing::HasSubstr;

struct Rgb {
    int r, g, b;

    bool operator==(const Rgb&) const = default;
    friend std::ostream& operator<<(std::ostream& out, Rgb c) { return out << c.r << ',' << c.g << ',' << c.b; }
};
inline constexpr Rgb black{0, 0, 0}, white{255, 255, 255}, red{255, 0, 0}, green{0, 255, 0}, blue{0, 0, 255};

inline int difference(Rgb a, Rgb b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

MATCHER_P2(about, color, within, "") {
    return difference(arg, color) <= within;
}

/// The byte that shows a linear value.
inline int srgb(double linear) {
    return static_cast<int>(
        std::lround(255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055)));
}

struct Picture {
    Image image;
    Viewpoint view;

    int width() const { return static_cast<int>(image.width); }
    int height() const { return static_cast<int>(image.height); }

    Rgb at(int x, int y) const {
        const std::uint8_t* pixel = &image.pixels.at((std::size_t{image.width} * y + x) * 4);
        return {pixel[0], pixel[1], pixel[2]};
    }

    /// The pixel that shows a point of the world.
    Rgb at(Vec3 point) const {
        const Vec3 right = glm::normalize(glm::cross(view.forward, Vec3(0, 1, 0))),
                   up = glm::cross(right, view.forward);
        point -= view.eye;
        const Vec2 half = Vec2(width(), height()) / 2.0F;
        const float focal = half.y / std::tan(glm::radians(view.fov) / 2) / glm::dot(point, view.forward);
        return at(static_cast<int>(half.x + glm::dot(point, right) * focal),
                  static_cast<int>(half.y - glm::dot(point, up) * focal));
    }

    int count(auto matches) const {
        int found = 0;
        for (int y = 0; y < height(); ++y)
            for (int x = 0; x < width(); ++x) found += matches(at(x, y)) ? 1 : 0;
        return found;
    }
    int count(Rgb color, int within = 0) const {
        return count([&](Rgb pixel) { return difference(pixel, color) <= within; });
    }
    int pixels_unlike(const Picture& other, int within) const {
        int found = 0;
        for (int y = 0; y < height(); ++y)
            for (int x = 0; x < width(); ++x) found += difference(at(x, y), other.at(x, y)) > within ? 1 : 0;
        return found;
    }
};

inline Mat4 place(Vec3 position, Vec3 scale = Vec3(1)) {
    return glm::scale(glm::translate(Mat4(1), position), scale);
}

inline std::shared_ptr<Model> shape(Shape3D kind, const Material& material = {}) {
    auto model = std::make_shared<Model>(make_shape(kind));
    model->materials = {material};
    return model;
}

/// Of side 2, facing +Z, with the image upright on it.
inline std::shared_ptr<Model> square(const Material& material = {}) {
    auto model = shape(Shape3D::Plane, material);
    model->parts[0].matrix = Mat4({2, 0, 0, 0}, {0, 0, 2, 0}, {0, -2, 0, 0}, {0, 0, 0, 1});
    return model;
}

inline std::shared_ptr<Image> image(std::uint32_t width, std::vector<std::uint8_t> pixels) {
    return std::make_shared<Image>(width, static_cast<std::uint32_t>(pixels.size() / 4 / width), std::move(pixels));
}

inline PacketLight sun(Vec3 direction, float intensity = 1) {
    return {.color = Vec3(intensity), .direction = glm::normalize(direction)};
}

/// Starts black, with no light of any kind, and seen from 3 m along +Z.
class PictureTest : public ::testing::Test {
protected:
    PictureTest() {
        unsetenv("VK_DRIVER_FILES");
        unsetenv("VK_ICD_FILENAMES");
    }

    void TearDown() override {
        renderer_.reset();
        EXPECT_THAT(log_.lines, ::testing::IsEmpty());
    }

    Renderer& renderer() { return renderer_ ? *renderer_ : renderer_.emplace(options); }
    /// The next picture is by a new renderer, with the options as they then are.
    void restart() { renderer_.reset(); }

    /// With ORRERY_TEST_PICTURES set, it is also saved in that folder.
    Picture take(PictureSize size = {96, 96}, float scale = 1) {
        Picture picture{renderer().capture(packet, size, scale), packet.view};
        if (const char* folder = std::getenv("ORRERY_TEST_PICTURES")) {
            const std::string name = ::testing::UnitTest::GetInstance()->current_test_info()->name();
            std::ofstream(std::filesystem::path(folder) / (name + std::to_string(++taken_) + ".png"), std::ios::binary)
                << encode_png(picture.image);
        }
        return picture;
    }

    ModelBatch& add(std::shared_ptr<const Model> model, const Instance& instance = {}) {
        return packet.models.emplace_back(ModelBatch{.model = std::move(model), .instances = {instance}});
    }
    ModelBatch& add_unlit(std::shared_ptr<const Model> model, const Instance& instance = {}) {
        ModelBatch& batch = add(std::move(model), instance);
        batch.unlit = true;
        return batch;
    }
    void look(Vec3 from, Vec3 at) { packet.view = {from, glm::normalize(at - from)}; }

    RendererOptions options{.software = true, .validate = true};
    FramePacket packet{.background = {0, 0, 0, 1}, .sky_light = Vec3(0), .ground_light = Vec3(0)};

private:
    LogLines log_;
    std::optional<Renderer> renderer_;
    int taken_ = 0;
};

} // namespace orrery::testing
