#pragma once

#include "play/component_view.hpp"

#include <memory>
#include <span>

namespace orrery::editor {

/// Copies of one component's values, side by side. A row may have none.
class ValueCopies {
public:
    /// Each source is as ComponentView::in gives it.
    ValueCopies(const reflect::Type* type, std::span<const void* const> sources);
    ValueCopies(const World& world, const ComponentView& component, std::span<const Entity> entities);

    /// Null for a row without one.
    const void* at(std::size_t row) const;
    /// Whether the row's state is not that of `other`, which may be null too.
    bool differs(std::size_t row, const void* other) const;

private:
    struct Storage {
        Storage(const reflect::Type* of, std::size_t rows);
        Storage(const Storage&) = delete;
        ~Storage();

        const reflect::Type* type;
        std::byte* bytes = nullptr;
        std::vector<bool> present;
    };

    std::unique_ptr<Storage> storage_;
};

} // namespace orrery::editor
