#include "shell/preferences.hpp"

#include <orrery/app/user_folder.hpp>
#include <orrery/scene/files.hpp>
#include <orrery/scene/json.hpp>

#include <algorithm>
#include <cfloat>

namespace orrery::editor {
namespace {

using reflect::Value;

void each_preference(auto& all, const auto& visit) {
    visit("window_width", all.window_width, 320, 16'384);
    visit("window_height", all.window_height, 240, 16'384);
    visit("zoom", all.zoom, Preferences::least_zoom, Preferences::most_zoom);
    visit("left_width", all.layout.left_width, Layout::least_size, 16'384);
    visit("right_width", all.layout.right_width, Layout::least_size, 16'384);
    visit("bottom_height", all.layout.bottom_height, Layout::least_size, 16'384);
    visit("lower_left_height", all.layout.lower_left_height, Layout::least_size, 16'384);
    visit("pixel_step", all.viewport.pixel_step, 0.001F, 4096);
    visit("metre_step", all.viewport.metre_step, 0.001F, 4096);
    visit("degree_step", all.viewport.degree_step, 0.001F, 4096);
    visit("scale_step", all.viewport.scale_step, 0.001F, 4096);
    visit("folded", all.layout.folded);
    visit("local", all.viewport.local);
    visit("grid", all.viewport.grid);
    visit("colliders", all.viewport.colliders);
    visit("markers", all.viewport.markers);
    visit("snap", all.viewport.snap);
}

void each_camera_field(auto& camera, const auto& visit) {
    constexpr float far = 1e9F;
    visit("flat", camera.flat);
    visit("centre_x", camera.centre.x, -far, far);
    visit("centre_y", camera.centre.y, -far, far);
    visit("zoom", camera.zoom, EditorCamera::least_zoom, EditorCamera::most_zoom);
    visit("target_x", camera.target.x, -far, far);
    visit("target_y", camera.target.y, -far, far);
    visit("target_z", camera.target.z, -far, far);
    visit("yaw", camera.yaw, -180, 180);
    visit("pitch", camera.pitch, -EditorCamera::steepest_pitch, EditorCamera::steepest_pitch);
    visit("distance", camera.distance, EditorCamera::least_distance, EditorCamera::most_distance);
}

struct FieldReader {
    const Value& json;

    void operator()(std::string_view key, float& value, float least, float most) const {
        if (!json[key].is_number() || std::abs(json[key].number()) > FLT_MAX) return;
        if (const auto read = static_cast<float>(json[key].number()); read >= least && read <= most) value = read;
    }
    void operator()(std::string_view key, bool& value) const {
        if (json[key].is_bool()) value = json[key].boolean();
    }
};

struct FieldWriter {
    Value& json;

    void operator()(std::string_view key, auto value, auto...) const { json.append(key, value); }
};

std::optional<Pane> pane_named(const Value& name) {
    if (!name.is_string()) return {};
    const auto* const found = std::ranges::find(pane_names, name.string());
    return found == pane_names.end() ? std::nullopt : std::optional(static_cast<Pane>(found - pane_names.begin()));
}

std::span<const Value> listed(const Value& list) {
    return list.is_list() ? std::span(list.items()) : std::span<const Value>();
}

} // namespace

void Preferences::note_recent(const std::filesystem::path& file) {
    std::erase(recent, file);
    recent.insert(recent.begin(), file);
    recent.resize(std::min(recent.size(), most_recent));
}

std::filesystem::path preferences_file() {
    return in_user_folder(UserFolder::Config, "editor.json");
}

Preferences read_preferences(const std::filesystem::path& file) {
    Preferences preferences;
    const auto document = JsonDocument::open(file);
    if (!document) return preferences;
    Diagnostics ignored;
    const Value json = document->read(ignored);

    for (std::size_t dock = 0; dock < dock_names.size(); ++dock)
        for (const Value& name : listed(json["docks"][dock_names[dock]]))
            if (const std::optional<Pane> pane = pane_named(name))
                preferences.layout.move(*pane, static_cast<Dock>(dock));
    for (const Value& name : listed(json["in_front"]))
        if (const std::optional<Pane> pane = pane_named(name)) preferences.layout.show(*pane);
    preferences.layout.show(Pane::Viewport);
    each_preference(preferences, FieldReader{json});
    for (const Value& scene : listed(json["recent"])) {
        if (!scene["file"].is_string() || preferences.recent.size() == Preferences::most_recent) continue;
        const std::filesystem::path& path = preferences.recent.emplace_back(scene["file"].string());
        if (scene.find("flat")) each_camera_field(preferences.cameras[path], FieldReader{scene});
    }
    return preferences;
}

std::expected<void, Diagnostic> write_preferences(const Preferences& preferences, const std::filesystem::path& file) {
    Value json = Value::object(), docks = Value::object();
    each_preference(preferences, FieldWriter{json});
    Value::List in_front, recent;
    for (std::size_t dock = 0; dock < dock_names.size(); ++dock) {
        Value::List tabs;
        for (const Pane pane : preferences.layout.tabs(static_cast<Dock>(dock))) {
            tabs.emplace_back(pane_names[static_cast<std::size_t>(pane)]);
            if (preferences.layout.front(static_cast<Dock>(dock)) == pane) in_front.push_back(tabs.back());
        }
        docks.append(dock_names[dock], std::move(tabs));
    }
    recent.reserve(preferences.recent.size());
    for (const std::filesystem::path& path : preferences.recent) {
        Value& scene = recent.emplace_back(Value::object());
        scene.append("file", path.string());
        if (const auto camera = preferences.cameras.find(path); camera != preferences.cameras.end())
            each_camera_field(camera->second, FieldWriter{scene});
    }
    json.append("docks", std::move(docks));
    json.append("in_front", std::move(in_front));
    json.append("recent", std::move(recent));

    std::error_code reported_by_writing;
    std::filesystem::create_directories(file.parent_path(), reported_by_writing);
    return write_file(file, to_json(json, 2) + '\n');
}

} // namespace orrery::editor
