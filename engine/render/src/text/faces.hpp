#pragma once

#include <orrery/assets/font.hpp>
#include <orrery/components/math.hpp>

#include <freetype/freetype.h>
#include <hb.h>

#include <map>
#include <memory>

namespace orrery::render {

template <auto close>
struct Closer {
    void operator()(auto* object) const { close(object); }
};
/// Owns a C library's object.
template <class T, auto close>
using Owned = std::unique_ptr<T, Closer<close>>;

/// A font that is open for shaping and for drawing. Lengths are in ems.
struct Face {
    /// No other face ever has it, so caches may keep it after the face is gone.
    std::uint32_t id = 0;
    Owned<FT_FaceRec_, FT_Done_Face> outlines;
    Owned<hb_font_t, hb_font_destroy> shapes;
    /// The length of one of HarfBuzz's units.
    float unit = 0;
    /// From a line's top to its baseline, and to the next line's top.
    float baseline = 0, line_height = 0;
    /// No glyph reaches farther from its pen, along either axis.
    float reach = 0;

    /// 0 if it has none.
    std::uint32_t glyph(char32_t character) const;
    float advance(char32_t character) const;
};

/// Opens fonts as they are first used, and closes a game's own when they have long been idle.
class Faces {
public:
    Faces();

    void begin_frame();
    const Face& built_in();
    const Face& monospaced();
    /// The built-in one for null, and after one error for a font that FreeType refuses. Valid for this frame.
    const Face& of(const std::shared_ptr<const Font>& font);

private:
    struct Opened {
        std::shared_ptr<const Font> font;
        Face face;
        int idle_frames = 0;
    };

    /// The bytes outlive the face. On failure it logs an error, and the face has no `outlines`.
    Face open(std::string_view bytes, const std::string& name);
    const Face& open_once(Face& face, std::string_view bytes);

    Owned<FT_LibraryRec_, FT_Done_FreeType> library_;
    Face built_in_, monospaced_;
    std::map<const Font*, Opened> opened_;
    std::uint32_t last_id_ = 0;
};

} // namespace orrery::render
