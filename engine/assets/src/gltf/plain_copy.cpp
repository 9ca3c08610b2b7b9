#include "plain_copy.hpp"

#include "accessor.hpp"
#include "nodes.hpp"
#include "plain_material.hpp"

#include <algorithm>
#include <cmath>
#include <format>

namespace orrery::gltf {
namespace {

using Members = Value::Members;

enum class Use : std::uint8_t { Indices, Position, Normal, Color, Uv };
enum Mode : std::uint8_t { Points, Lines, LineLoop, LineStrip, Triangles };

std::string make_glb(std::string json, std::string_view binary) {
    json.append((4 - json.size() % 4) % 4, ' ');
    const std::size_t length = 28 + json.size() + binary.size();
    if (length > INT32_MAX) throw Fault{"the model's geometry is larger than the limit of 2 GiB"};
    const auto word = [](std::size_t number) {
        const auto narrow = static_cast<std::uint32_t>(number);
        return std::string(reinterpret_cast<const char*>(&narrow), sizeof narrow);
    };
    std::string glb = "glTF" + word(2) + word(length) + word(json.size()) + "JSON";
    glb.reserve(length);
    glb.append(json).append(word(binary.size())).append("BIN\0", 4).append(binary);
    return glb;
}

class Copier {
public:
    explicit Copier(Source& source) : source_(source), root_(source.root()) {}

    std::string run() {
        const NodeTree tree = default_scene(root_);
        Value::List nodes(items(root_["nodes"]).size(), Value::object());
        for (const std::size_t i : tree.all) {
            nodes[i] = root_["nodes"].items()[i];
            if (!nodes[i].find("mesh")) continue;
            const std::size_t primitives = mesh(whole(nodes[i]["mesh"]));
            source_.spend(primitives * 256);
            if (primitives == 0)
                std::erase_if(nodes[i].members(), [](const auto& member) { return member.key == "mesh"; });
        }
        if (binary_.empty()) return {};

        Value::List images;
        for (std::size_t i = 0; i < items(root_["images"]).size(); ++i)
            images.emplace_back(Members{{"uri", std::to_string(i)}});
        Value copy = Value::object();
        copy.append("asset", Members{{"version", "2.0"}});
        copy.append("extensionsUsed", Value::List{"KHR_materials_unlit", "KHR_materials_emissive_strength"});
        copy.append("scene", 0);
        copy.append("scenes", Value::List(1, Members{{"nodes", Value::List(tree.roots.begin(), tree.roots.end())}}));
        copy.append("nodes", std::move(nodes));
        copy.append("meshes", std::move(meshes_));
        copy.append("materials", std::move(materials_));
        copy.append("images", std::move(images));
        for (const char* key : {"textures", "samplers"})
            if (root_.find(key)) copy.append(key, root_[key]);
        copy.append("accessors", std::move(accessors_));
        copy.append("bufferViews", std::move(views_));
        copy.append("buffers", Value::List(1, Members{{"byteLength", binary_.size()}}));
        return make_glb(to_json(copy, 0), binary_);
    }

private:
    /// An accessor of the copy.
    struct Packed {
        std::size_t index = 0;
        std::size_t count = 0;
        std::uint32_t largest = 0; ///< of indices
    };

    /// How many of its primitives draw something.
    std::size_t mesh(std::size_t index) {
        if (!meshes_[index].find("primitives")) {
            Value::List kept;
            const Value::List& all = root_["meshes"].items()[index]["primitives"].items();
            for (std::size_t i = 0; i < all.size(); ++i) {
                place_ = std::format("meshes[{}].primitives[{}]", index, i);
                if (Value copy = primitive(all[i]); !copy.is_null()) kept.push_back(std::move(copy));
            }
            meshes_[index].append("primitives", std::move(kept));
        }
        return meshes_[index]["primitives"].items().size();
    }

    Value primitive(const Value& given) {
        const Value& attributes = given["attributes"];
        if (!attributes.find("POSITION")) return {};
        const std::size_t vertices = count_of(attributes["POSITION"]), mode = whole(given["mode"], Triangles);
        const std::size_t corners = given.find("indices") ? count_of(given["indices"]) : vertices;
        if (corners < (mode == Points ? 1U : mode < Triangles ? 2U : 3U)) return {};

        Value copy = Members{{"mode", mode}};
        if (given.find("indices")) {
            const Packed indices = pack(given["indices"], Use::Indices);
            if (indices.largest >= vertices)
                refuse(std::format("the index {} is out of range: there are {} vertices", indices.largest, vertices),
                       given);
            copy.append("indices", indices.index);
        }
        Mapping mapping;
        if (const Value* material = given.find("material")) {
            mapping = use_material(*material);
            copy.append("material", *material);
        }
        Value& kept = copy.append("attributes", Value::object());
        const auto keep = [&](std::string_view name, Use use, std::string_view new_name) {
            const Value* const accessor = attributes.find(name);
            if (!accessor) return;
            if (count_of(*accessor) != vertices)
                refuse(std::format("{} has {} elements, and POSITION has {}", name, count_of(*accessor), vertices),
                       *accessor);
            kept.append(new_name, pack(*accessor, use, use == Use::Uv ? mapping : Mapping()).index);
        };
        keep("POSITION", Use::Position, "POSITION");
        keep("NORMAL", Use::Normal, "NORMAL");
        keep("COLOR_0", Use::Color, "COLOR_0");
        keep(std::format("TEXCOORD_{}", mapping.set), Use::Uv, "TEXCOORD_0");

        // Roughly what assimp and the Mesh will take. Flat normals give each corner of a triangle a vertex.
        const std::size_t faces = mode == Triangles ? corners / 3 : mode == Lines ? corners / 2 : corners;
        const bool flat = mode >= Triangles && !attributes.find("NORMAL");
        source_.spend(2048 + vertices / 16 + std::min(vertices, corners) * 100 + faces * (flat ? 208 : 64));
        return copy;
    }

    const Mapping& use_material(const Value& index) {
        const auto [known, is_new] = mappings_.try_emplace(whole(index));
        if (is_new) {
            PlainMaterial material = plain_material(source_, index);
            materials_[whole(index)] = std::move(material.json);
            known->second = material.mapping;
            source_.spend(8192);
        }
        return known->second;
    }

    Packed pack(const Value& index, Use use, const Mapping& mapping = {}) {
        const bool shared = mapping == Mapping{.set = mapping.set};
        const std::pair key(whole(index), use);
        if (const auto known = packed_.find(key); shared && known != packed_.end()) return known->second;

        const Value& accessor = source_.at("accessors", index);
        const std::size_t width = width_of(accessor), wanted = use == Use::Indices ? 1 : use == Use::Uv ? 2 : 3;
        if (width != wanted && !(use == Use::Color && width == 4))
            refuse(std::format("accessors[{}] is {}, where {} is needed", whole(index), accessor["type"].string(),
                               type_of(wanted)),
                   index);

        Packed packed{.index = accessors_.size(), .count = count_of(index)};
        if (use == Use::Indices) {
            const auto indices = read_accessor<std::uint32_t>(source_, index);
            packed.largest = std::ranges::max(indices);
            append(std::as_bytes(std::span(indices)), 5125, 1);
        } else {
            const std::vector<float> numbers = attribute(index, use, mapping);
            append(std::as_bytes(std::span(numbers)), 5126, use == Use::Color ? 4 : width);
        }
        if (shared) packed_.emplace(key, packed);
        return packed;
    }

    std::vector<float> attribute(const Value& index, Use use, const Mapping& mapping) {
        std::vector<float> numbers = read_accessor<float>(source_, index);
        for (std::size_t i = 0; use == Use::Uv && i < numbers.size(); i += 2) {
            const Vec2 uv = mapping.apply({numbers[i], numbers[i + 1]});
            numbers[i] = uv.x;
            numbers[i + 1] = uv.y;
        }
        // Exporters do write such normals, for triangles of no area. They are made afresh later.
        if (use != Use::Normal && !std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); }))
            refuse(std::format("accessors[{}] has a number that is not finite", whole(index)), index);
        if (use != Use::Color || numbers.size() == 4 * count_of(index)) return numbers;
        std::vector<float> opaque(4 * count_of(index), 1);
        for (std::size_t i = 0; i < numbers.size(); ++i) opaque[i / 3 * 4 + i % 3] = numbers[i];
        return opaque;
    }

    void append(std::span<const std::byte> bytes, int component_type, std::size_t width) {
        // It is held here, in the GLB, and by assimp.
        source_.spend(3 * bytes.size());
        accessors_.emplace_back(Members{{"bufferView", views_.size()},
                                        {"componentType", component_type},
                                        {"count", bytes.size() / 4 / width},
                                        {"type", type_of(width)}});
        views_.emplace_back(Members{{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}});
        binary_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    }

    static std::string type_of(std::size_t width) { return width == 1 ? "SCALAR" : "VEC" + std::to_string(width); }
    std::size_t count_of(const Value& accessor) const { return whole(source_.at("accessors", accessor)["count"]); }
    [[noreturn]] void refuse(const std::string& cause, const Value& at) const {
        throw Fault{place_ + ": " + cause, at.origin()};
    }

    Source& source_;
    const Value& root_;
    /// These keep their indices, and those that the scene does not use stay empty.
    Value::List meshes_ = Value::List(items(root_["meshes"]).size(), Value::object());
    Value::List materials_ = Value::List(items(root_["materials"]).size(), Value::object());
    Value::List accessors_, views_;
    std::string binary_;
    std::map<std::size_t, Mapping> mappings_;
    std::map<std::pair<std::size_t, Use>, Packed> packed_;
    /// The primitive that is being copied.
    std::string place_;
};

} // namespace

std::string plain_copy(Source& source) {
    return Copier(source).run();
}

} // namespace orrery::gltf
