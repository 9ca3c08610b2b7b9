#pragma once

#include "shell/file_flow.hpp"

namespace orrery::editor {

class Document;

/// Its file's name, or `Untitled`.
std::string name_of(const Document& document);

/// Asks the questions of the flow that a button answers.
void draw_prompt(FileFlow& flow, const Document& document);

/// The list of keys and mouse buttons, while `open`.
void draw_controls_help(bool& open);

} // namespace orrery::editor
