// The part of glTF 2.0 that the engine reads.
#include "source.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <format>

namespace orrery::gltf {
namespace {

struct Rule {
    enum class Kind : std::uint8_t { Flag, Text, Number, Whole, Index, Choice, List, Object };

    std::string_view key;
    Kind kind;
    /// The members of an object, or the one rule for the items of a list.
    std::vector<Rule> inner;
    /// The top-level list that an index is into.
    std::string_view target;
    std::vector<Value> choices;
    /// Of a list; 0 for any.
    std::size_t length = 0;
    bool required = false;
};
using enum Rule::Kind;

Rule needed(Rule rule) {
    rule.required = true;
    return rule;
}
Rule object(std::string_view key, std::vector<Rule> members) {
    return {key, Object, std::move(members)};
}
Rule list(Rule item, std::size_t length = 0) {
    return {.key = item.key, .kind = List, .inner = {item}, .length = length};
}
Rule numbers(std::string_view key, std::size_t length) {
    return list({key, Number}, length);
}
Rule index(std::string_view key, std::string_view target) {
    return {.key = key, .kind = Index, .target = target};
}
Rule choice(std::string_view key, std::vector<Value> choices) {
    return {.key = key, .kind = Choice, .choices = std::move(choices)};
}

Rule texture(std::string_view key) {
    const Rule transform =
        object("KHR_texture_transform",
               {numbers("offset", 2), {"rotation", Number}, numbers("scale", 2), {"texCoord", Whole}});
    return object(key, {needed(index("index", "textures")),
                        {"texCoord", Whole},
                        {"scale", Number},
                        {"strength", Number},
                        object("extensions", {transform})});
}

Rule materials() {
    const Rule metal = object("pbrMetallicRoughness", {numbers("baseColorFactor", 4),
                                                       {"metallicFactor", Number},
                                                       {"roughnessFactor", Number},
                                                       texture("baseColorTexture"),
                                                       texture("metallicRoughnessTexture")});
    const Rule gloss = object("KHR_materials_pbrSpecularGlossiness",
                              {numbers("diffuseFactor", 4), texture("diffuseTexture"), {"glossinessFactor", Number}});
    const Rule strength = object("KHR_materials_emissive_strength", {{"emissiveStrength", Number}});
    return list(object("materials", {metal,
                                     texture("normalTexture"),
                                     texture("occlusionTexture"),
                                     texture("emissiveTexture"),
                                     numbers("emissiveFactor", 3),
                                     choice("alphaMode", {"OPAQUE", "MASK", "BLEND"}),
                                     {"alphaCutoff", Number},
                                     {"doubleSided", Flag},
                                     object("extensions", {gloss, strength, object("KHR_materials_unlit", {})})}));
}

Rule accessors() {
    const Rule view = index("bufferView", "bufferViews"), offset{"byteOffset", Whole}, count = needed({"count", Whole});
    const Rule places = object("indices", {needed(view), offset, needed(choice("componentType", {5121, 5123, 5125}))});
    const Rule sparse = object("sparse", {count, needed(places), needed(object("values", {needed(view), offset}))});
    return list(
        object("accessors", {view,
                             offset,
                             count,
                             sparse,
                             {"normalized", Flag},
                             needed(choice("componentType", {5120, 5121, 5122, 5123, 5125, 5126})),
                             needed(choice("type", {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"}))}));
}

Rule meshes() {
    Rule attributes = object("attributes", {});
    for (const char* name : {"POSITION", "NORMAL", "COLOR_0", "TEXCOORD_0", "TEXCOORD_1", "TEXCOORD_2", "TEXCOORD_3",
                             "TEXCOORD_4", "TEXCOORD_5", "TEXCOORD_6", "TEXCOORD_7"})
        attributes.inner.push_back(index(name, "accessors"));
    const Rule primitive =
        object("primitives", {needed(attributes), index("indices", "accessors"), index("material", "materials"),
                              choice("mode", {0, 1, 2, 3, 4, 5, 6})});
    return list(object("meshes", {needed(list(primitive))}));
}

Rule model() {
    const Rule length = needed({"byteLength", Whole});
    return object(
        {},
        {
            list(object("buffers", {{"uri", Text}, length})),
            list(object("bufferViews",
                        {needed(index("buffer", "buffers")), {"byteOffset", Whole}, length, {"byteStride", Whole}})),
            accessors(),
            meshes(),
            materials(),
            list(object("images", {{"uri", Text}, index("bufferView", "bufferViews")})),
            list(object("samplers", {{"magFilter", Whole}, {"wrapS", Whole}, {"wrapT", Whole}})),
            list(object("textures", {index("source", "images"), index("sampler", "samplers")})),
            list(object("nodes", {list(index("children", "nodes")), index("mesh", "meshes"), numbers("matrix", 16),
                                  numbers("translation", 3), numbers("rotation", 4), numbers("scale", 3)})),
            list(object("scenes", {list(index("nodes", "nodes"))})),
            index("scene", "scenes"),
        });
}

class Checker {
public:
    explicit Checker(const Value& root) : root_(root) {}

    void check(const Rule& rule, Value& value) {
        switch (rule.kind) {
        case Flag: return expect(value.is_bool(), "true or false", value);
        case Text: return expect(value.is_string(), "text in quotes", value);
        case Number: return expect(value.is_number() && std::abs(value.number()) <= FLT_MAX, "a finite number", value);
        case Whole: return check_whole(value);
        case Index:
            check_whole(value);
            if (whole(value) >= items(root_[rule.target]).size())
                refuse(std::format("there is no {}[{}]", rule.target, whole(value)), value);
            return;
        case Choice:
            if (!std::ranges::contains(rule.choices, value))
                expect(false, "one of " + to_json(Value(rule.choices), 0), value);
            if (value.is_number()) check_whole(value);
            return;
        case List: return check_list(rule, value);
        case Object: return check_object(rule, value);
        }
    }

private:
    void check_whole(Value& value) {
        const std::uint64_t number = value.to_unsigned().value_or(UINT64_MAX);
        expect(number <= UINT32_MAX, "a whole number from 0 to 4,294,967,295", value);
        // assimp passes over an index that is written as 4.0.
        const std::uint32_t origin = value.origin();
        value = number;
        value.set_origin(origin);
    }

    void check_list(const Rule& rule, Value& value) {
        expect(value.is_list(), "a list", value);
        if (rule.length != 0 && value.items().size() != rule.length)
            expect(false, std::format("a list of {}", rule.length), value);
        const std::size_t depth = path_.size();
        for (std::size_t i = 0; i < value.items().size(); ++i) {
            path_.append("[").append(std::to_string(i)).append("]");
            check(rule.inner[0], value.items()[i]);
            path_.resize(depth);
        }
    }

    void check_object(const Rule& rule, Value& value) {
        expect(value.is_object(), "an object", value);
        std::erase_if(value.members(), [&](const reflect::Member& member) {
            return member.value.is_null() || !std::ranges::contains(rule.inner, member.key, &Rule::key);
        });
        const std::size_t depth = path_.size();
        for (const Rule& inner : rule.inner) {
            Value* const member = value.find(inner.key);
            if (!member && inner.required) refuse(std::format("it has no \"{}\"", inner.key), value);
            if (!member) continue;
            path_.append(depth == 0 ? "" : ".").append(inner.key);
            check(inner, *member);
            path_.resize(depth);
        }
    }

    void expect(bool holds, std::string_view what, const Value& found) const {
        if (!holds) refuse(std::format("expected {}, found {}", what, summary(found)), found);
    }
    [[noreturn]] void refuse(const std::string& cause, const Value& at) const {
        throw Fault{path_ + ": " + cause, at.origin()};
    }

    const Value& root_;
    std::string path_;
};

} // namespace

void apply_schema(Value& root) {
    static const Rule schema = model();
    Checker(root).check(schema, root);
}

} // namespace orrery::gltf
