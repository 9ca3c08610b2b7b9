#include "commands.hpp"

#include <orrery/assets/model.hpp>
#include <orrery/reflect/letter_case.hpp>
#include <orrery/scene/json.hpp>

namespace orrery::cli {
namespace {

using reflect::Value;
using Facts = std::expected<Value, Diagnostic>;

Value point(Vec3 at) {
    return Value::List{at.x, at.y, at.z};
}

Facts model_facts(const std::string& file, Diagnostics& warnings) {
    return read_model(file, warnings).transform([](const Model& model) {
        const Bounds bounds = triangle_bounds(model);
        return Value(
            Value::Members{{"triangles", triangle_count(model)},
                           {"bounds", Value::Members{{"min", point(bounds.min)}, {"max", point(bounds.max)}}}});
    });
}

Facts image_facts(const std::string& file) {
    return read_image(file).transform(
        [](const Image& image) { return Value(Value::Members{{"width", image.width}, {"height", image.height}}); });
}

Facts facts_of(const std::string& file, Diagnostics& warnings) {
    const std::string extension = lower_extension(file);
    if (extension == ".gltf" || extension == ".glb") return model_facts(file, warnings);
    if (extension == ".png" || extension == ".jpg" || extension == ".jpeg") return image_facts(file);
    return std::unexpected(
        Diagnostic{.file = file, .message = "expected a model (.gltf or .glb) or an image (.png, .jpg or .jpeg)"});
}

} // namespace

std::string lower_extension(const std::string& file) {
    std::string extension = std::filesystem::path(file).extension().string();
    for (char& c : extension) c = reflect::lower(c);
    return extension;
}

int inspect(const std::string& file, const Console& console) {
    Diagnostics diagnostics;
    const Facts facts = facts_of(file, diagnostics);
    if (!facts) diagnostics.push_back(facts.error());
    for (const Diagnostic& diagnostic : diagnostics) console.err << diagnostic.text() + '\n';
    if (facts) console.out << to_json(*facts, 1) << '\n';
    return has_errors(diagnostics) ? exit_failed : exit_done;
}

} // namespace orrery::cli
