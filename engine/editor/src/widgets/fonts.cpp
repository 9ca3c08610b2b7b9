#include "widgets/icon_shapes.hpp"
#include "widgets/theme.hpp"

#include <imgui_internal.h>

#include <algorithm>

// The assembler copies the files in, which the compiler would take seconds to do.
#define ORRERY_EDITOR_FILE(name, path)                                                                                 \
    asm(".pushsection .rodata\n.balign 16\n" #name ":\n.incbin \"" path "\"\n" #name "_end:\n.popsection");            \
    extern "C" [[gnu::visibility("hidden")]] const char name[], name##_end[] // NOLINT(bugprone-macro-parentheses)

ORRERY_EDITOR_FILE(orrery_editor_regular, ORRERY_FONT_FOLDER "/Ubuntu-R.ttf");
ORRERY_EDITOR_FILE(orrery_editor_bold, ORRERY_FONT_FOLDER "/Ubuntu-M.ttf");
ORRERY_EDITOR_FILE(orrery_editor_mono, ORRERY_FONT_FOLDER "/UbuntuMono-R.ttf");
ORRERY_EDITOR_FILE(orrery_editor_fallback, ORRERY_FONT_FOLDER "/DejaVuSans.ttf");

namespace orrery::editor {
namespace {

const IconShape* icon_for(ImWchar codepoint) {
    char bytes[5];
    const std::string_view character(bytes, static_cast<std::size_t>(ImTextCharToUtf8(bytes, codepoint)));
    const auto found = std::ranges::find(icon_shapes(), character, &IconShape::character);
    return found == icon_shapes().end() ? nullptr : &*found;
}

bool load_icon(ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked, void*, ImWchar codepoint,
               ImFontGlyph* glyph, float* only_advance) {
    const IconShape* const shape = icon_for(codepoint);
    if (!shape) return false;
    // The grid has 16 cells, so at the usual size of text each is a whole pixel and the strokes are sharp.
    const float side = std::round(baked->Size * 16 / 15);
    if (only_advance) {
        *only_advance = side;
        return true;
    }
    const int pixels = std::max(1, static_cast<int>(side * baked->RasterizerDensity));
    const ImFontAtlasRectId place = ImFontAtlasPackAddRect(atlas, pixels, pixels);
    if (place == ImFontAtlasRectId_Invalid) return false;
    glyph->Codepoint = codepoint;
    glyph->Visible = true;
    glyph->PackId = place;
    glyph->AdvanceX = glyph->X1 = side;
    glyph->Y0 = std::ceil((baked->Size - side) / 2);
    glyph->Y1 = glyph->Y0 + side;
    ImFontAtlasBakedSetFontGlyphBitmap(atlas, baked, source, glyph, ImFontAtlasPackGetRect(atlas, place),
                                       rasterise_icon(shape->figures, pixels).data(), ImTextureFormat_Alpha8, pixels);
    return true;
}

void merge_icons(ImFontAtlas& atlas) {
    static const ImFontLoader loader = [] {
        ImFontLoader made;
        made.Name = "icons";
        made.FontSrcContainsGlyph = [](ImFontAtlas*, ImFontConfig*, ImWchar code) { return icon_for(code) != nullptr; };
        made.FontBakedLoadGlyph = load_icon;
        return made;
    }();
    ImFontConfig config;
    config.MergeMode = true;
    config.FontLoader = &loader;
    atlas.AddFont(&config);
}

void add_font_file(ImFontAtlas& atlas, const char* begin, const char* end, bool merge) {
    // The fonts have signs of their own where the icons are.
    static constexpr ImWchar private_use[] = {0xE000, 0xF8FF, 0};
    ImFontConfig config;
    config.MergeMode = merge;
    config.FontDataOwnedByAtlas = false;
    config.GlyphExcludeRanges = private_use;
    atlas.AddFontFromMemoryTTF(const_cast<char*>(begin), static_cast<int>(end - begin), 0, &config);
}

} // namespace

void load_fonts() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    for (const auto& [begin, end] : {std::pair(+orrery_editor_regular, +orrery_editor_regular_end),
                                     std::pair(+orrery_editor_bold, +orrery_editor_bold_end),
                                     std::pair(+orrery_editor_mono, +orrery_editor_mono_end)}) {
        add_font_file(atlas, begin, end, false);
        merge_icons(atlas);
        add_font_file(atlas, orrery_editor_fallback, orrery_editor_fallback_end, true);
    }
}

ImFont* font_of(Face face) {
    const ImVector<ImFont*>& fonts = ImGui::GetIO().Fonts->Fonts;
    return static_cast<int>(face) < fonts.Size ? fonts[static_cast<int>(face)] : nullptr;
}

} // namespace orrery::editor
