#include "widgets/icon_shapes.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <sstream>

namespace orrery::editor {
namespace {

constexpr float icon_grid = 16;
constexpr float half_stroke = 0.62F;

/// Whatever lies within `reach` of a line, or inside it.
struct IconFigure {
    std::vector<glm::vec2> points;
    bool filled = false;
    float reach = half_stroke;

    /// Negative inside.
    float distance(glm::vec2 at) const {
        float nearest = glm::distance(at, points.front());
        bool inside = false;
        for (std::size_t i = 1; i < points.size(); ++i) {
            const glm::vec2 from = points[i - 1], along = points[i] - from;
            const float part = std::clamp(glm::dot(at - from, along) / glm::dot(along, along), 0.0F, 1.0F);
            nearest = std::min(nearest, glm::distance(at, from + along * part));
            if ((from.y > at.y) != (points[i].y > at.y) && at.x < from.x + (at.y - from.y) / along.y * along.x)
                inside = !inside;
        }
        return (filled && inside ? -nearest : nearest) - reach;
    }
};

IconFigure read_icon_figure(char kind, const std::vector<float>& n) {
    if (kind == 'd') return {.points = {{n[0], n[1]}}, .reach = n[2]};
    IconFigure figure{.filled = kind == 'f' || kind == 'b'};
    if (kind == 'o' || kind == 'a') {
        constexpr int pieces = 32;
        const float from = kind == 'a' ? n[3] : 0, to = kind == 'a' ? n[4] : 360;
        for (int i = 0; i <= pieces; ++i) {
            const float angle = glm::radians(from + (to - from) * static_cast<float>(i) / pieces);
            figure.points.emplace_back(n[0] + n[2] * std::cos(angle), n[1] + n[2] * std::sin(angle));
        }
        return figure;
    }
    if (kind == 'r' || kind == 'b')
        figure.points = {{n[0], n[1]}, {n[2], n[1]}, {n[2], n[3]}, {n[0], n[3]}};
    else
        for (std::size_t i = 0; i + 1 < n.size(); i += 2) figure.points.emplace_back(n[i], n[i + 1]);
    if (kind != 'l') figure.points.push_back(figure.points.front());
    return figure;
}

} // namespace

std::vector<std::uint8_t> rasterise_icon(std::string_view figures, int side) {
    std::vector<std::uint8_t> coverage(static_cast<std::size_t>(side) * static_cast<std::size_t>(side));
    const float pixel = icon_grid / static_cast<float>(side);
    std::istringstream text{std::string(figures)};
    text.imbue(std::locale::classic());
    for (char kind = 0; text >> kind; text.clear(), text.ignore()) {
        std::vector<float> numbers;
        for (float number = 0; text >> number;) numbers.push_back(number);
        const IconFigure figure = read_icon_figure(kind, numbers);
        std::uint8_t* out = coverage.data();
        for (int y = 0; y < side; ++y)
            for (int x = 0; x < side; ++x, ++out) {
                const float covered = 0.5F - figure.distance((glm::vec2(x, y) + 0.5F) * pixel) / pixel;
                *out = std::max(*out, static_cast<std::uint8_t>(std::clamp(covered, 0.0F, 1.0F) * 255));
            }
    }
    return coverage;
}

} // namespace orrery::editor
