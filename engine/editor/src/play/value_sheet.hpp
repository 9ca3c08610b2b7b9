#pragma once

#include "play/value_copies.hpp"

namespace orrery::editor {

/// Some entities' components before and after a step: a row for each entity, and a column for each field.
class ValueSheet {
public:
    struct Part {
        ComponentView component;
        ValueCopies before;
        ValueCopies after;
    };
    struct Column {
        std::size_t part = 0;
        /// Empty if it stands for the whole component.
        std::string field;
        std::string heading;
        bool changed = false;
    };
    struct Cell {
        std::string text;
        /// What it was, if it has changed.
        std::optional<std::string> before;
    };
    enum class Fields : std::uint8_t { All, Changed };

    /// The columns that changed come first. It takes time for each row, but only a few are put into words.
    ValueSheet(const World& world, std::vector<Entity> entities, std::vector<Part> parts, Fields fields);

    std::string title;
    /// Which of its turn's table calls it shows, from 0. With none, it shows changes.
    std::optional<std::size_t> call;
    /// For each row, if its entity's name is no longer to be had from the world.
    std::vector<std::string> labels;

    std::span<const Entity> entities() const { return entities_; }
    std::span<const Column> columns() const { return columns_; }
    /// In rising order.
    std::span<const std::size_t> changed_rows() const { return changed_rows_; }
    /// One for each column.
    std::vector<Cell> row(const World& world, std::size_t index) const;

private:
    void add_columns(const World& world, std::size_t part, std::span<const std::size_t> changed);

    std::vector<Entity> entities_;
    std::vector<Part> parts_;
    std::vector<Column> columns_;
    std::vector<std::size_t> changed_rows_;
};

} // namespace orrery::editor
