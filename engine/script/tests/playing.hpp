#pragma once

#include "scratch.hpp"

#include <orrery/app/scoped_sink.hpp>
#include <orrery/app/script_api.hpp>
#include <orrery/builtins.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/project.hpp>
#include <orrery/script.hpp>

#include <gmock/gmock.h>

/// A project on disk, and a game of it whose scripts can call `Test.note(...)`.
class Playing {
public:
    using Lines = std::vector<std::string>;

    Playing() {
        app.import(orrery::builtins);
        world.set_threads(1);
        orrery::ScriptApi::of(app).command("Test", "note", {"values"}, "Notes them on one line.",
                                           [this](std::span<const orrery::ScriptValue> values) { note(values); });
        folder.write("project.json", R"({"component_definitions": [{"name": "Fuel", "fields": [
            {"name": "litres", "field_type": "Float", "default_value": 40}, {"name": "owner", "field_type": "Entity"}]}]})");
    }
    Playing(const Playing&) = delete;

    /// An entity with a transform and Fuel, for a scene's list. `more` is further components.
    static std::string entity(std::string_view name, std::string_view script, std::string_view more = "") {
        return std::format(R"({{"name": "{}", "components": {{"transform": {{}}, "Fuel": {{}}{}{}{}}}}})", name,
                           script.empty() ? "" : std::format(R"(, "script": {{"source_path": "{}"}})", script),
                           more.empty() ? "" : ", ", more);
    }
    void load(const Lines& entities) {
        std::string list;
        for (const std::string& each : entities) list += (list.empty() ? "" : ", ") + each;
        folder.write("main.scene", R"({"version": 2, "entities": [)" + list + "]}");
        const orrery::LoadResult loaded = load_game(app, folder.path);
        for (const orrery::Diagnostic& problem : loaded.diagnostics) problem.log();
        ASSERT_TRUE(loaded) << log.front();
    }
    /// What was noted in those frames.
    Lines play(int frames = 1, double dt = 1.0 / 60) {
        for (int frame = 0; frame < frames; ++frame) world.progress(dt);
        return std::exchange(notes, {});
    }

    Scratch folder;
    Lines notes;
    Lines log;
    orrery::App app;
    orrery::World& world = app.world();

private:
    void note(std::span<const orrery::ScriptValue> values) {
        std::string& line = notes.emplace_back();
        for (const orrery::ScriptValue& value : values) {
            if (&value != values.data()) line += ' ';
            const orrery::reflect::Value data = value.to_value();
            line += data.is_string() ? data.string() : data.is_number() ? summary(data) : orrery::to_json(data, 0);
            if (line.ends_with('\n')) line.pop_back();
        }
    }

    orrery::log::ScopedSink sink_{[this](orrery::log::Level, std::string_view line) { log.emplace_back(line); }};
};
