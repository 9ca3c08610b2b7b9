#include "console.hpp"

#include <utility>

namespace orrery::editor {

// The folders would push what is wrong out of sight.
Message Message::of(const Diagnostic& diagnostic, Handle about) {
    Diagnostic brief = diagnostic;
    if (const std::size_t slash = brief.file.rfind('/'); slash + 1 < brief.file.size()) brief.file.erase(0, slash + 1);
    return {diagnostic.severity == Severity::Error ? log::Level::Error : log::Level::Warning, brief.text(), about};
}

Console::Console() : sink_([this](log::Level level, std::string_view line) { add(level, std::string(line)); }) {}

void Console::add(log::Level level, std::string text, Handle about) {
    const std::scoped_lock lock(mutex_);
    if (!waiting_.empty() && waiting_.back().text == text && waiting_.back().about == about) {
        ++waiting_.back().count;
        return;
    }
    waiting_.push_back({level, std::move(text), about});
    if (waiting_.size() > capacity) waiting_.pop_front();
}

void Console::add(const Diagnostic& diagnostic, Handle about) {
    Message message = Message::of(diagnostic, about);
    add(message.level, std::move(message.text), about);
}

void Console::collect(const std::function<Handle(std::string_view)>& subject) {
    std::deque<Message> taken;
    {
        const std::scoped_lock lock(mutex_);
        taken.swap(waiting_);
    }
    for (Message& message : taken) {
        if (!message.about && subject) message.about = subject(message.text);
        if (!messages_.empty() && messages_.back().text == message.text && messages_.back().about == message.about)
            messages_.back().count += message.count;
        else
            messages_.push_back(std::move(message));
        if (messages_.size() > capacity) messages_.pop_front();
        ++revision_;
    }
}

void Console::clear() {
    messages_.clear();
    ++revision_;
}

} // namespace orrery::editor
