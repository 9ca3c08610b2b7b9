#pragma once

#include "shell/file_flow.hpp"

namespace orrery::editor {

class Document;

/// Its file's name, or `Untitled`.
std::string name_of(const Document& document);

/// Asks the questions of the flow that a button answers.
void draw_prompt(FileFlow& flow, const Document& document);

} // namespace orrery::editor
