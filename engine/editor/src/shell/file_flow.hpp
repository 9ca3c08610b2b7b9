#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

namespace orrery::editor {

class Context;

/// Opening, saving and leaving, with the questions that keep work from being lost on the way. It draws nothing.
class FileFlow {
public:
    enum class Question : std::uint8_t {
        None,
        Recover,       ///< Yes restores the work of an editor that crashed, and No drops it.
        Unsaved,       ///< Yes saves first, and No drops the edits.
        Revert,        ///< Yes drops the edits.
        ChangedOnDisk, ///< Yes writes over the other program's changes, and No saves elsewhere.
        Failed,        ///< Yes tries elsewhere. See `failure`.
        // These are answered with a path.
        WhatToOpen,
        WhereToSave,
        NewScene,
        NewProject,
    };
    enum class Answer : std::uint8_t { Yes, No, Cancel };

    explicit FileFlow(Context& context);

    // What the user asks for. Each does nothing while there is a question.

    void open(const std::filesystem::path& path);
    /// One of the questions that a path answers.
    void browse(Question question);
    void save();
    void revert();
    /// This one drops any question. Work that waits to be restored is offered again the next time.
    void quit();

    Question question() const { return question_; }
    void answer(Answer answer);
    void answer(const std::filesystem::path& path);
    /// Why the last save failed.
    const std::string& failure() const { return failure_; }
    /// Whether the editor is to end.
    bool finished() const { return finished_; }

private:
    void after_saving(std::function<void()> then);
    void try_saving();
    void saved(bool worked);
    void go_on();

    Context& context_;
    Question question_ = Question::None;
    /// What waits for the work to be saved or dropped.
    std::function<void()> waiting_;
    std::string failure_;
    bool finished_ = false;
};

} // namespace orrery::editor
