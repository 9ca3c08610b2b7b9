#pragma once

#include "document/handle.hpp"

#include <orrery/app/scoped_sink.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <deque>
#include <mutex>

namespace orrery::editor {

struct Message {
    log::Level level = log::Level::Info;
    std::string text;
    /// The entity that it is about, if that is known.
    Handle about;
    /// How many times in a row it came.
    std::size_t count = 1;

    static Message of(const Diagnostic& diagnostic, Handle about = {});
};

/// What the editor and the game have said. While one lives, it takes the process's log.
class Console {
public:
    /// The oldest go when there are more.
    static constexpr std::size_t capacity = 10'000;

    Console();

    /// Any thread may add. It shows after the next `collect`.
    void add(log::Level level, std::string text, Handle about = {});
    void add(const Diagnostic& diagnostic, Handle about = {});
    /// Takes in what was added. `subject` gives the entity that a text names, for those that came without one.
    void collect(const std::function<Handle(std::string_view text)>& subject = {});
    void clear();

    const std::deque<Message>& messages() const { return messages_; }
    /// Grows with each change.
    std::uint64_t revision() const { return revision_; }

private:
    std::mutex mutex_;
    std::deque<Message> waiting_;
    std::deque<Message> messages_;
    std::uint64_t revision_ = 0;
    log::ScopedSink sink_;
};

} // namespace orrery::editor
