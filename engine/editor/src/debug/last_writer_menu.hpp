#pragma once

namespace orrery::editor {

class Context;
struct FieldPlace;

/// Adds to an open menu who last changed the field in the running game, and a way to that moment. To find out, it
/// pauses the game and runs its last frames again.
void last_writer_menu(Context& context, const FieldPlace& field);

} // namespace orrery::editor
