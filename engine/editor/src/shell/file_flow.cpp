#include "shell/file_flow.hpp"

#include "context.hpp"

#include <utility>

namespace orrery::editor {

FileFlow::FileFlow(Context& context) : context_(context) {
    if (context.can_recover()) question_ = Question::Recover;
}

void FileFlow::open(const std::filesystem::path& path) {
    after_saving([this, path] {
        context_.open(path);
        if (context_.can_recover()) question_ = Question::Recover;
    });
}

void FileFlow::browse(Question question) {
    if (question_ == Question::None) question_ = question;
}

void FileFlow::save() {
    if (question_ == Question::None) try_saving();
}

void FileFlow::revert() {
    if (question_ != Question::None) return;
    if (context_.document().modified())
        question_ = Question::Revert;
    else
        context_.revert();
}

void FileFlow::quit() {
    question_ = Question::None;
    after_saving([this] {
        context_.abandon();
        finished_ = true;
    });
}

void FileFlow::answer(Answer answer) {
    const Question asked = std::exchange(question_, Question::None);
    const bool yes = answer == Answer::Yes;
    if (answer == Answer::Cancel) {
        waiting_ = {};
        // Until that is answered, new work would have nowhere to be kept.
        if (context_.can_recover()) question_ = Question::Recover;
    } else if (asked == Question::Recover) {
        yes ? context_.recover() : context_.discard_recovery();
    } else if (asked == Question::Unsaved) {
        yes ? try_saving() : go_on();
    } else if (asked == Question::Revert) {
        if (yes) context_.revert();
    } else if (asked == Question::ChangedOnDisk && yes) {
        saved(context_.save(Document::Overwrite::Yes));
    } else {
        question_ = Question::WhereToSave;
    }
}

void FileFlow::answer(const std::filesystem::path& path) {
    if (std::exchange(question_, Question::None) == Question::WhereToSave)
        saved(context_.save_as(path));
    else
        open(path);
}

void FileFlow::after_saving(std::function<void()> then) {
    if (question_ != Question::None) return;
    waiting_ = std::move(then);
    if (context_.document().modified())
        question_ = Question::Unsaved;
    else
        go_on();
}

void FileFlow::try_saving() {
    if (context_.document().file().empty())
        question_ = Question::WhereToSave;
    else if (context_.document().changed_on_disk())
        question_ = Question::ChangedOnDisk;
    else
        saved(context_.save());
}

void FileFlow::saved(bool worked) {
    if (worked) {
        context_.console().add(log::Level::Info, "Saved " + context_.document().file().filename().string());
        return go_on();
    }
    context_.console().collect();
    const auto& messages = context_.console().messages();
    failure_ = messages.empty() ? "" : messages.back().text;
    question_ = Question::Failed;
}

void FileFlow::go_on() {
    if (const std::function<void()> then = std::exchange(waiting_, {})) then();
}

} // namespace orrery::editor
