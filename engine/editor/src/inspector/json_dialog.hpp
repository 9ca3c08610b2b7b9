#pragma once

#include "context.hpp"

namespace orrery::editor {

/// Edits one component as the text that its file has.
class JsonDialog {
public:
    /// It appears at the next `draw`, so this may be called inside a menu.
    void open(Context& context, Handle handle, std::string_view key);
    void draw(Context& context, Handle handle);

private:
    std::string key_, text_, error_;
    bool opens_ = false;
};

} // namespace orrery::editor
