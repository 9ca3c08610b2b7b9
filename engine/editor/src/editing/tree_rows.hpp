#pragma once

#include "context.hpp"

#include <set>

namespace orrery::editor {

/// The lines of the Scene Tree. They are listed again only when the hierarchy, the search or what is folded changes,
/// so that a frame costs no more than the lines that it shows.
class TreeRows {
public:
    struct Row {
        Handle handle;
        std::uint32_t depth = 0;
        bool has_children = false;
        bool open = false;
        /// False for one that is listed only as the ancestor of a match.
        bool matches = true;
    };

    /// Each word of the search must be in an entity's name, or in the key of one of its components.
    void update(Context& context, std::string_view search);
    std::span<const Row> rows() const { return rows_; }
    /// The number of rows if it has none.
    std::size_t place_of(Handle handle) const;

    void set_open(Handle handle, bool open);
    /// Opens its ancestors.
    void reveal(Context& context, Handle handle);

private:
    void list(Context& context);
    void keep_matches(Context& context);
    bool is_open(Handle handle, bool by_default) const;

    std::vector<Row> rows_;
    std::set<Handle> opened_, closed_;
    std::string search_;
    std::array<std::uint64_t, 4> listed_at_{};
    std::chrono::steady_clock::time_point not_before_;
    bool stale_ = true;
};

} // namespace orrery::editor
