#include "commands.hpp"
#include "lower_extension.hpp"

#include <orrery/assets/model.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/sound/sound_clip.hpp>
#include <orrery/tiles/map_facts.hpp>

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

Facts sound_facts(const Desktop* desktop, const std::string& file) {
    return examine_sound(desktop, file).transform([](const SoundClip& clip) {
        return Value(Value::Members{
            {"rate", clip.rate}, {"channels", clip.channels}, {"frames", clip.frames}, {"seconds", clip.seconds()}});
    });
}

Facts facts_of(const Desktop* desktop, const std::string& file, Diagnostics& warnings) {
    const std::string extension = lower_extension(file);
    const auto is = [&](std::initializer_list<std::string_view> any) { return std::ranges::contains(any, extension); };
    if (is({".gltf", ".glb"})) return model_facts(file, warnings);
    if (is({".png", ".jpg", ".jpeg"})) return image_facts(file);
    if (is({".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3"})) return sound_facts(desktop, file);
    if (is({".tmx", ".tmj", ".json", ".xml"})) return map_facts(file, warnings);
    return std::unexpected(Diagnostic{.file = file,
                                      .message = "expected a model (.gltf, .glb), an image (.png, .jpg), a map (.tmx, "
                                                 ".tmj, .json) or a sound (.wav, .ogg, .flac, .mp3)"});
}

} // namespace

std::expected<SoundClip, Diagnostic> examine_sound(const Desktop* desktop, const std::filesystem::path& file) {
    Diagnostics none;
    std::expected<SoundClip, Diagnostic> clip = SoundClip::read(file, none);
    try {
        if (clip && desktop && desktop->decode) clip->frames = desktop->decode(*clip);
    } catch (const Error& error) {
        return std::unexpected(Diagnostic{.file = file.string(), .message = error.what()});
    }
    return clip;
}

int inspect(const Desktop* desktop, const std::string& file, const Console& console) {
    Diagnostics diagnostics;
    const Facts facts = facts_of(desktop, file, diagnostics);
    if (!facts) diagnostics.push_back(facts.error());
    for (const Diagnostic& diagnostic : diagnostics) console.err << diagnostic.text() + '\n';
    if (facts) console.out << to_json(*facts, 1) << '\n';
    return has_errors(diagnostics) ? exit_failed : exit_done;
}

} // namespace orrery::cli
