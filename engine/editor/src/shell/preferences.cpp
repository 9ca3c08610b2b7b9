#include "shell/preferences.hpp"

#include <orrery/scene/files.hpp>
#include <orrery/scene/json.hpp>

#include <algorithm>
#include <cstdlib>

namespace orrery::editor {
namespace {

using reflect::Value;

void each_preference(auto& all, const auto& number, const auto& flag) {
    number("window_width", all.window_width, 320, 16'384);
    number("window_height", all.window_height, 240, 16'384);
    number("zoom", all.zoom, Preferences::least_zoom, Preferences::most_zoom);
    number("left_width", all.layout.left_width, Layout::least_size, 16'384);
    number("right_width", all.layout.right_width, Layout::least_size, 16'384);
    number("bottom_height", all.layout.bottom_height, Layout::least_size, 16'384);
    number("lower_left_height", all.layout.lower_left_height, Layout::least_size, 16'384);
    number("pixel_step", all.viewport.pixel_step, 0.001F, 4096);
    number("metre_step", all.viewport.metre_step, 0.001F, 4096);
    number("degree_step", all.viewport.degree_step, 0.001F, 4096);
    number("scale_step", all.viewport.scale_step, 0.001F, 4096);
    flag("folded", all.layout.folded);
    flag("local", all.viewport.local);
    flag("grid", all.viewport.grid);
    flag("colliders", all.viewport.colliders);
    flag("markers", all.viewport.markers);
    flag("snap", all.viewport.snap);
}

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

// The XDG specification has a relative path ignored.
std::filesystem::path preferences_file() {
    if (const char* const set = std::getenv("XDG_CONFIG_HOME"); set && *set == '/')
        return std::filesystem::path(set) / "orrery/editor.json";
    const char* const home = std::getenv("HOME");
    return home && *home == '/' ? std::filesystem::path(home) / ".config/orrery/editor.json" : std::filesystem::path();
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
    each_preference(
        preferences,
        [&](std::string_view key, float& value, float least, float most) {
            if (json[key].is_number() && json[key].number() >= least * 0.999 && json[key].number() <= most)
                value = static_cast<float>(json[key].number());
        },
        [&](std::string_view key, bool& value) { value = json[key].is_bool() ? json[key].boolean() : value; });
    for (const Value& path : listed(json["recent"]))
        if (path.is_string() && preferences.recent.size() < Preferences::most_recent)
            preferences.recent.emplace_back(path.string());
    return preferences;
}

std::expected<void, Diagnostic> write_preferences(const Preferences& preferences, const std::filesystem::path& file) {
    Value json = Value::object(), docks = Value::object();
    each_preference(
        preferences, [&](std::string_view key, float value, float, float) { json.append(key, value); },
        [&](std::string_view key, bool value) { json.append(key, value); });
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
    for (const std::filesystem::path& path : preferences.recent) recent.emplace_back(path.string());
    json.append("docks", std::move(docks));
    json.append("in_front", std::move(in_front));
    json.append("recent", std::move(recent));

    std::error_code reported_by_writing;
    std::filesystem::create_directories(file.parent_path(), reported_by_writing);
    return write_file(file, to_json(json, 2) + '\n');
}

} // namespace orrery::editor
