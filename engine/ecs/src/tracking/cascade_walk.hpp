#pragma once

#include "tracking/cascade_work.hpp"

#include <array>
#include <vector>

namespace orrery::detail {

/// Goes down whole subtrees by the hierarchy's links, and so touches nothing outside them.
///
/// It takes many subtrees together and a level at a time, so that the memory of many entities is on its way at once.
class CascadeWalk {
public:
    CascadeWalk(const Database& database, const Component& local, const Component& global, const CascadeType& type,
                CascadeWork& work)
        : database_(&database), local_(&local), global_(&global), default_local_(type.default_local), work_(&work) {}

    void clear() { waiting_ = 0; }
    // Both take a subtree that overlaps no other, below a Global that is worked out.
    void add_children_of(std::uint32_t slot, const void* global);
    void add_subtree(std::uint32_t slot, const void* above);
    void run();

private:
    struct Waiting {
        std::uint32_t slot;
        std::uint32_t sibling_mask; // all ones if its younger siblings go with it
        const void* above;
    };

    void push(Waiting waiting);
    std::size_t fill_group();

    const Database* database_;
    const Component* local_;
    const Component* global_;
    const void* default_local_;
    CascadeWork* work_;
    std::array<Waiting, 2 * CascadeWork::group_size> group_{}; // a group, then the siblings that found no room in it
    std::vector<Waiting> stack_;
    std::size_t waiting_ = 0; // how much of the stack is in use
};

} // namespace orrery::detail
