#include "shell/prompts.hpp"

#include "document/document.hpp"
#include "shell/dialog.hpp"
#include "widgets/widgets.hpp"

namespace orrery::editor {

std::string name_of(const Document& document) {
    return document.file().empty() ? "Untitled" : document.file().filename().string();
}

void draw_prompt(FileFlow& flow, const Document& document) {
    using Question = FileFlow::Question;
    using enum FileFlow::Answer;
    const Question question = flow.question();
    const Dialog dialog("prompt", question != Question::None && question < Question::WhatToOpen, 480);
    if (!dialog) return;
    const auto ask = [&](const std::string& title, std::string_view text, std::initializer_list<Dialog::Button> row) {
        dialog.title(title);
        wrapped_label(text, color::dim);
        if (const std::optional<int> pressed = dialog.buttons(row))
            flow.answer(row.begin()[*pressed].text == "Cancel" ? Cancel : *pressed == 0 ? Yes : No);
    };
    const std::string name = name_of(document);
    if (question == Question::Recover)
        ask("Restore your unsaved work on " + name + "?",
            "The editor ended before it was saved. Restoring changes no file until you save.",
            {{"Restore"}, {"Discard"}});
    else if (question == Question::Unsaved)
        ask("Save your changes to " + name + "?", "They are lost if you do not.", {{"Save"}, {"Discard"}, {"Cancel"}});
    else if (question == Question::Revert)
        ask("Go back to the saved " + name + "?", "Your changes are lost, and so is their history.",
            {{"Revert"}, {"Cancel"}});
    else if (question == Question::ChangedOnDisk)
        ask("Another program has changed " + name + " or its project", "Saving over it loses what that program wrote.",
            {{"Overwrite"}, {"Save as"}, {"Cancel"}});
    else
        ask(name + " is not saved", flow.failure(), {{"Save as"}, {"Cancel"}});
}

} // namespace orrery::editor
