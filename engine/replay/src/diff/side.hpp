#pragma once

#include "file/contents.hpp"

namespace orrery::replay {

/// One of two snapshots that are compared, as Values. Making it throws Unreadable for any value that cannot be read.
class Side {
public:
    explicit Side(std::string_view bytes);
    Side(const Side&) = delete;
    Side& operator=(const Side&) = delete;

    std::uint32_t slots() const { return static_cast<std::uint32_t>(file_.contents.generations.size()); }
    /// Null if none lives there.
    Entity entity_at(std::uint32_t slot) const;
    /// By key. `name` and `parent` are among them.
    reflect::Value components(std::uint32_t slot) const;

    /// These three are by key too.
    const reflect::Value& resources() const { return resources_; }
    const reflect::Value& events() const { return events_; }
    const reflect::Value& saved() const { return saved_; }
    /// The clock, the seed and the systems.
    reflect::Value pipeline() const;
    /// The ids to come, the order of rows and of siblings, and what tracked sets have yet to report.
    reflect::Value bookkeeping() const;

private:
    struct Cell {
        std::uint32_t slot;
        const Contents::Values* column;
        std::string_view bytes;
    };

    void add_cell(std::uint32_t slot, const Contents::Values& column, Input& in);
    reflect::Value read(const Contents::Values& values, Input& in) const;

    SnapshotFile file_;
    std::vector<bool> alive_;
    std::vector<Cell> cells_; // by slot
    reflect::Value resources_ = reflect::Value::object();
    reflect::Value events_ = reflect::Value::object();
    reflect::Value saved_ = reflect::Value::object();
};

} // namespace orrery::replay
