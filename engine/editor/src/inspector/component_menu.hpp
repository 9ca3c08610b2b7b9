#pragma once

#include "context.hpp"

namespace orrery {
struct ComponentEntry;
}

namespace orrery::editor {

struct Category {
    std::string_view name;
    const char* icon;
    std::uint32_t tint;
};

/// The heading that a component is listed under, and its icon. One without a category of its own is Custom.
Category category_of(const ComponentEntry& entry);

/// The contents of the Add Component popup.
class ComponentMenu {
public:
    /// Lists what `handle` lacks, and gives the key of the one that was picked.
    std::optional<std::string> draw(Context& context, Handle handle);

private:
    std::vector<const ComponentEntry*> offers(Context& context, Handle handle) const;

    std::string search_;
    int highlighted_ = 0;
};

} // namespace orrery::editor
