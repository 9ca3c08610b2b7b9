// Where the parts of a JSON text are. The text is known to be valid, comments and trailing commas aside.
#pragma once

#include <string_view>
#include <vector>

namespace orrery::editor {

/// One item of a list or an object, with the text around it that belongs to it.
struct ItemSpan {
    /// Space and comments since the item before.
    std::string_view lead;
    /// In an object, from the key up to the value.
    std::string_view key;
    std::string_view value;
    std::string_view before_comma;
    bool has_comma = false;
    /// A comment that ends its line.
    std::string_view remark;
};

struct ContainerSpan {
    std::vector<ItemSpan> items;
    /// What is left before the closing bracket.
    std::string_view close;
};

/// The outermost value, without the space and comments around it.
std::string_view root_span(std::string_view text);
/// `text` is a list or an object, from bracket to bracket.
ContainerSpan container_span(std::string_view text);

} // namespace orrery::editor
