#pragma once

#include "shell/layout.hpp"

namespace orrery::editor {

class Context;

/// The line at the bottom: the last message, and counts. A click on a message or on the problems shows the console.
class StatusBar {
public:
    void draw(Context& context, Layout& layout);

private:
    /// The console's revision, and the document's when that came. The next edit makes a message old news.
    std::uint64_t console_seen_ = 0, document_then_ = 0;
};

} // namespace orrery::editor
