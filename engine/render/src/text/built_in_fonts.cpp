#include "text/built_in_fonts.hpp"

// The assembler copies the files in, which the compiler would take seconds to do.
#define ORRERY_INCLUDE_FILE(name, path)                                                                                \
    asm(".pushsection .rodata\n.balign 16\n" #name ":\n.incbin \"" path "\"\n" #name "_end:\n.popsection");            \
    extern "C" [[gnu::visibility("hidden")]] const char name[], name##_end[] // NOLINT(bugprone-macro-parentheses)

ORRERY_INCLUDE_FILE(orrery_text_font, ORRERY_TEXT_FONT);
ORRERY_INCLUDE_FILE(orrery_overlay_font, ORRERY_OVERLAY_FONT);

namespace orrery::render {

std::string_view text_font() {
    return {+orrery_text_font, +orrery_text_font_end};
}

std::string_view overlay_font() {
    return {+orrery_overlay_font, +orrery_overlay_font_end};
}

} // namespace orrery::render
