#pragma once

#include <orrery/assets.hpp>
#include <orrery/scene/json.hpp>

#include <gmock/gmock.h>

#include <format>

template <class T>
std::string bytes_of(std::initializer_list<T> numbers) {
    return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(T)};
}

inline std::string red_png() {
    return orrery::encode_png({1, 1, {255, 0, 0, 255}});
}

inline std::vector<std::string> lines(const orrery::Diagnostics& diagnostics) {
    std::vector<std::string> out;
    out.reserve(diagnostics.size());
    for (const orrery::Diagnostic& diagnostic : diagnostics) out.push_back(diagnostic.text());
    return out;
}

/// A glTF to edit. It begins as a unit square that faces +Z, with its positions in accessor 0 and its indices in 1.
struct SampleModel {
    using Value = orrery::reflect::Value;

    SampleModel() {
        accessor<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
        accessor<std::uint16_t>("SCALAR", {0, 1, 2, 2, 1, 3});
    }

    static Value parse(std::string text) {
        orrery::Diagnostics ignored;
        return orrery::JsonDocument::parse(std::move(text), "").value().read(ignored);
    }

    /// Sets the value at a path such as `nodes.0.mesh`. A `P` stands for the first primitive.
    SampleModel& set(std::string path, std::string text) {
        if (path.starts_with("P.")) path.replace(0, 1, "meshes.0.primitives.0");
        Value* at = &json;
        for (std::istringstream steps(path); std::getline(steps, path, '.');)
            at = at->is_list()    ? &at->items().at(std::stoul(path))
                 : at->find(path) ? at->find(path)
                                  : &at->append(path, {});
        *at = parse(std::move(text));
        return *this;
    }

    /// Adds a buffer view, and gives its index.
    std::string view(const std::string& bytes) {
        Value::List& views = json.find("bufferViews")->items();
        views.push_back(
            parse(std::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}}})", binary.size(), bytes.size())));
        binary.append(bytes).append((4 - bytes.size() % 4) % 4, '\0');
        set("buffers.0.byteLength", std::to_string(binary.size()));
        return std::to_string(views.size() - 1);
    }

    /// Adds an accessor, and gives its index.
    template <class T>
    std::string accessor(const std::string& type, std::initializer_list<T> numbers, bool normalized = false) {
        const int code = std::is_floating_point_v<T> ? 5126 : (sizeof(T) == 1 ? 5120 : 5122) + std::is_unsigned_v<T>;
        const std::size_t count = numbers.size() / (type == "SCALAR" ? 1 : type.back() - '0');
        Value accessor = Value::Members{{"bufferView", parse(view(bytes_of(numbers)))},
                                        {"componentType", code},
                                        {"count", count},
                                        {"type", type},
                                        {"normalized", normalized}};
        Value::List& all = json.find("accessors")->items();
        all.push_back(std::move(accessor));
        return std::to_string(all.size() - 1);
    }

    SampleModel& texture(const std::string& image) {
        set("images", "[" + image + "]").set("textures", R"([{"source": 0}])").set("P.material", "0");
        return set("materials", R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])");
    }

    std::string glb() const {
        std::string text = orrery::to_json(json, 0);
        text.append((4 - text.size() % 4) % 4, ' ');
        const auto word = [](std::size_t number) { return bytes_of({static_cast<std::uint32_t>(number)}); };
        return "glTF" + word(2) + word(28 + text.size() + binary.size()) + word(text.size()) + "JSON" + text +
               word(binary.size()) + std::string("BIN\0", 4) + binary;
    }

    Value json = parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [], "bufferViews": [], "buffers": [{}]})");
    std::string binary;
};
