#include "text/faces.hpp"

#include "text/built_in_fonts.hpp"

#include <orrery/ecs/error.hpp>

#include <algorithm>
#include <format>

namespace orrery::render {
namespace {

constexpr int linger_frames = 600;

// The limits keep a font with absurd figures legible.
void measure(Face& face) {
    const auto ems = [&](auto units) { return static_cast<float>(units) * face.unit; };
    hb_font_extents_t line{};
    hb_font_get_extents_for_direction(face.shapes.get(), HB_DIRECTION_LTR, &line);
    face.line_height = std::clamp(ems(line.ascender - line.descender + line.line_gap), 0.8F, 3.F);
    face.baseline = std::clamp(ems(line.ascender + line.line_gap / 2), 0.5F, face.line_height);
    const FT_BBox& box = face.outlines->bbox;
    face.reach = std::clamp(ems(std::max({-box.xMin, -box.yMin, box.xMax, box.yMax})), 1.F, 16.F);
}

} // namespace

std::uint32_t Face::glyph(char32_t character) const {
    hb_codepoint_t found = 0;
    return hb_font_get_nominal_glyph(shapes.get(), character, &found) ? found : 0;
}

float Face::advance(char32_t character) const {
    return static_cast<float>(hb_font_get_glyph_h_advance(shapes.get(), glyph(character))) * unit;
}

Faces::Faces() {
    FT_Library library = nullptr;
    if (const FT_Error error = FT_Init_FreeType(&library))
        throw Error(std::format("FreeType could not start: error {}", error));
    library_.reset(library);
}

void Faces::begin_frame() {
    for (auto& [font, opened] : opened_) ++opened.idle_frames;
    std::erase_if(opened_, [](const auto& entry) { return entry.second.idle_frames > linger_frames; });
}

const Face& Faces::built_in() {
    return open_once(built_in_, text_font());
}

const Face& Faces::monospaced() {
    return open_once(monospaced_, overlay_font());
}

const Face& Faces::of(const std::shared_ptr<const Font>& font) {
    if (!font) return built_in();
    Opened& opened = opened_[font.get()];
    if (!opened.font) opened = {font, open(font->bytes, font->file)};
    opened.idle_frames = 0;
    return opened.face.outlines ? opened.face : built_in();
}

const Face& Faces::open_once(Face& face, std::string_view bytes) {
    if (!face.outlines) face = open(bytes, "the built-in font");
    if (!face.outlines) throw Error("FreeType could not open the built-in font");
    return face;
}

Face Faces::open(std::string_view bytes, const std::string& name) {
    Face face{.id = ++last_id_};
    FT_Face outlines = nullptr;
    const FT_Error error = FT_New_Memory_Face(library_.get(), reinterpret_cast<const FT_Byte*>(bytes.data()),
                                              std::ssize(bytes), 0, &outlines);
    face.outlines.reset(outlines);
    if (error || !FT_IS_SCALABLE(outlines)) {
        const std::string cause = error ? std::format("FreeType's error {:#x}", error) : "it has no outlines";
        Diagnostic{.file = name, .message = std::format("cannot draw the font ({}); using the built-in one", cause)}
            .log();
        return {};
    }
    const Owned<hb_blob_t, hb_blob_destroy> blob(
        hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr));
    const Owned<hb_face_t, hb_face_destroy> tables(hb_face_create(blob.get(), 0));
    face.shapes.reset(hb_font_create(tables.get()));
    face.unit = 1 / static_cast<float>(hb_face_get_upem(tables.get()));
    measure(face);
    return face;
}

} // namespace orrery::render
