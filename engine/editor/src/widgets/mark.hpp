// Names for places on the screen, by which a test that drives the editor from outside finds them.
#pragma once

#include <string>
#include <string_view>

struct ImVec2;

namespace orrery::editor {

/// Whether names are being collected. Ask before building a costly one.
bool marking();
/// Names the last item, if any of it can be seen.
void mark(std::string_view name);
void mark(std::string_view name, const ImVec2& min, const ImVec2& max);

void set_marking(bool on);
/// The marks since the last call, a line each: left, top, width and height in the window's pixels, then the name.
std::string take_marks();

} // namespace orrery::editor
