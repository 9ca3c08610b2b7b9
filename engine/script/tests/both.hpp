#pragma once

#include "playing.hpp"

/// One script, in each language.
struct Sources {
    std::string lua;
    std::string js;
};

/// Tests that run once in each language.
class Both : public Playing, public testing::TestWithParam<orrery::ScriptLanguage> {
public:
    static bool in_lua() { return GetParam() == orrery::ScriptLanguage::Lua; }
    static std::string file(const std::string& stem = "a") { return stem + (in_lua() ? ".lua" : ".js"); }
    static const std::string& chosen(const Sources& sources) { return in_lua() ? sources.lua : sources.js; }

    /// A function whose body reads the same in both.
    static Sources callback(std::string_view head, std::string_view body) {
        return {std::format("function {} {} end\n", head, body), std::format("function {} {{ {} }}\n", head, body)};
    }
    std::string write(const Sources& sources, const std::string& stem = "a") const {
        folder.write(file(stem), chosen(sources));
        return file(stem);
    }
    /// Loads a scene with that script on Car, and the others after it.
    void start(const Sources& sources, std::string_view more = "", Lines others = {}) {
        others.insert(others.begin(), entity("Car", write(sources), more));
        load(others);
    }
};

inline Sources operator+(const Sources& first, const Sources& second) {
    return {first.lua + second.lua, first.js + second.js};
}
