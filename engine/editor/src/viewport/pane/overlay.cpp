#include "viewport/pane/overlay.hpp"

#include "editing/pose.hpp"
#include "viewport/extent.hpp"
#include "viewport/grid.hpp"
#include "widgets/widgets.hpp"

#include <orrery/components/camera_3d.hpp>
#include <orrery/components/light_2d.hpp>
#include <orrery/components/light_3d.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/view/screen.hpp>

#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>

#include <format>
#include <unordered_set>

namespace orrery::editor {

Overlay::Overlay(const Lens& lens, ImVec2 corner) : lens_(lens), corner_(corner), list_(*ImGui::GetWindowDrawList()) {
    list_.PushClipRect(corner, place(lens.size), true);
}

Overlay::~Overlay() {
    list_.PopClipRect();
}

void Overlay::line(Vec3 from, Vec3 to, ImU32 tint, float width) const {
    if (const auto ends = lens_.project(from, to))
        list_.AddLine(place(glm::floor((*ends)[0])), place(glm::floor((*ends)[1])), tint, width);
}

void Overlay::ring(Vec3 middle, float radius, ImU32 tint) const {
    constexpr int steps = 64;
    const auto point = [&](int step) {
        const float angle = glm::two_pi<float>() * static_cast<float>(step) / steps;
        return middle + (lens_.right * std::cos(angle) + lens_.up * std::sin(angle)) * radius;
    };
    for (int step = 0; step < steps; ++step) line(point(step), point(step + 1), tint);
}

void Overlay::grid(float step) const {
    const double spacing = grid_spacing(lens_, step, px(14));
    const WithFont small(Face::Regular, 12);
    for (const int axis : {0, 1}) {
        const double half = lens_.size[axis] / 2.0 / lens_.magnification;
        const double first = std::ceil((lens_.eye[axis] - half) / spacing);
        for (int i = 0; i <= 2 * half / spacing; ++i) {
            const double count = first + i, offset = (count * spacing - lens_.eye[axis]) * lens_.magnification;
            const bool major = std::fmod(count, 8) == 0;
            Vec2 from(0), to = lens_.size;
            from[axis] = std::floor(lens_.size[axis] / 2 + static_cast<float>(axis == 0 ? offset : -offset));
            to[axis] = from[axis] + 1;
            const ImU32 tint = count == 0 ? color::faded(color::axis[1 - axis], 0.55F)
                                          : color::faded(color::dim, major ? 0.24F : 0.09F);
            list_.AddRectFilled(place(from), place(to), tint);
            if (!major || from[axis] < px(40)) continue;
            const std::string number = std::format("{:.8g}", count * spacing + 0.0);
            const ImVec2 pad(px(4), px(1));
            list_.AddRectFilled(place(from), place(from) + ImGui::CalcTextSize(number.c_str()) + pad * 2,
                                color::faded(color::backdrop, 0.6F), px(3), ImDrawFlags_RoundCornersBottomRight);
            list_.AddText(place(from) + pad, color::faded(color::text, 0.8F), number.c_str());
        }
    }
}

void Overlay::screen(const World& world) const {
    const auto* const screen = world.try_resource<Screen>();
    if (!screen) return;
    const Vec2 corners[] = {{0, 0}, {screen->size.x, 0}, screen->size, {0, screen->size.y}};
    for (std::size_t i = 0; i < 4; ++i)
        line(Vec3(screen->view.to_world(corners[i]), 0), Vec3(screen->view.to_world(corners[(i + 1) % 4]), 0),
             color::faded(color::violet, 0.8F));
}

void Overlay::markers(const World& world, std::span<const Marker> all) const {
    // One for each patch of the picture, or a crowd would cost much and show nothing.
    std::unordered_set<int> taken;
    const float radius = px(11), patch = all.size() > 500 ? 2 * radius : 1;
    for (const Marker& marker : all) {
        const std::optional<Vec2> at = lens_.project(pose_of(world, marker.entity)[3]);
        if (!at || glm::clamp(*at, Vec2(-radius), lens_.size + radius) != *at) continue;
        const glm::ivec2 cell(*at / patch);
        if (!taken.insert(cell.y * 65'536 + cell.x).second) continue;
        const ImVec2 middle = place(glm::floor(*at)), size = ImGui::CalcTextSize(marker.icon);
        list_.AddCircleFilled(middle, radius, color::faded(color::backdrop, 0.72F));
        list_.AddText(middle - ImVec2(size.x, size.x) * 0.5F, marker.tint, marker.icon);
    }
}

void Overlay::selected(const World& world, Entity entity) const {
    const Mat4 pose = pose_of(world, entity);
    reach(world, entity, pose);
    if (const std::optional<Extent> extent = extent_of(world, entity, lens_.flat)) {
        const Vec3 eye = glm::inverse(extent->pose) * Vec4(lens_.eye, 1);
        const auto faces_away = [&](int corner, int axis) {
            return (corner >> axis & 1) != 0 ? eye[axis] < extent->box.max[axis] : eye[axis] > extent->box.min[axis];
        };
        for (int corner = 0; corner < (lens_.flat ? 4 : 8); ++corner)
            for (int axis = 0; axis < 3; ++axis) {
                if ((corner >> axis & 1) == 0) continue;
                const bool behind =
                    !lens_.flat && faces_away(corner, (axis + 1) % 3) && faces_away(corner, (axis + 2) % 3);
                line(extent->corner(corner ^ 1 << axis), extent->corner(corner),
                     color::faded(color::changed, behind ? 0.25F : 1), px(3) / 2);
            }
    } else if (const std::optional<Vec2> at = lens_.project(pose[3]); at && world.has<Transform>(entity)) {
        list_.AddCircle(place(glm::floor(*at)), px(12), color::changed, 0, px(3) / 2);
    }
}

void Overlay::reach(const World& world, Entity entity, const Mat4& pose) const {
    const Vec3 origin = pose[3];
    const ImU32 glow = color::faded(color::warning, 0.7F);
    if (lens_.flat) {
        if (const auto* const light = world.try_get<PointLight>(entity)) ring(origin, light->radius, glow);
        if (const auto* const light = world.try_get<SpotLight>(entity)) ring(origin, light->radius, glow);
        return;
    }
    if (const auto* const light = world.try_get<Light3D>(entity)) {
        const bool is_sun = light->type == Light3D::Type::Directional;
        if (!is_sun) ring(origin, light->radius, glow);
        glm::mat3 turn(pose);
        for (int axis = 0; axis < 3; ++axis) turn[axis] = glm::normalize(turn[axis]);
        const float length = is_sun ? px(150) * lens_.pixel_at(origin) : light->radius;
        if (light->type != Light3D::Type::Point)
            line(origin, origin + glm::normalize(turn * light->direction) * length, glow, px(2));
    }
    if (const auto* const camera = world.try_get<Camera3D>(entity)) {
        const Quat turn(glm::radians(Vec3(-camera->pitch, camera->yaw, 0)));
        const bool behind = camera->mode == Camera3D::Mode::ThirdPerson;
        const Vec3 eye = origin + (behind ? turn * Vec3(0, 0, camera->distance) : Vec3(0, camera->eye_height, 0));
        const auto* const screen = world.try_resource<Screen>();
        const float high = std::tan(glm::radians(camera->fov) / 2);
        const float wide = high * (screen ? screen->size.x / screen->size.y : 1);
        const Vec3 corners[] = {{-wide, -high, -1}, {wide, -high, -1}, {wide, high, -1}, {-wide, high, -1}};
        line(origin, eye, color::faded(color::violet, 0.5F));
        for (std::size_t i = 0; i < 4; ++i) {
            line(eye, eye + turn * corners[i], color::violet);
            line(eye + turn * corners[i], eye + turn * corners[(i + 1) % 4], color::violet);
        }
    }
}

void Overlay::box(Vec2 corner, Vec2 other) const {
    const ImVec2 min = place(glm::min(corner, other)), max = place(glm::max(corner, other));
    list_.AddRectFilled(min, max, color::faded(color::accent, 0.14F));
    list_.AddRect(min, max, color::accent);
}

void Overlay::note(Vec2 at, std::string_view text) const {
    const ImVec2 pad(px(7), px(4)), size = ImGui::CalcTextSize(text.begin(), text.end()) + pad * 2;
    const ImVec2 min = place(glm::floor(glm::max(glm::min(at, lens_.size - Vec2(size.x, size.y) - px(8)), 0.F)));
    list_.AddRectFilled(min, min + size, color::faded(color::backdrop, 0.85F), px(4));
    list_.AddText(min + pad, color::text, text.begin(), text.end());
}

} // namespace orrery::editor
