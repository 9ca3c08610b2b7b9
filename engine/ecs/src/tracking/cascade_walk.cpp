#include "tracking/cascade_walk.hpp"

#include "storage/catalog.hpp"
#include "storage/prefetch.hpp"

#include <algorithm>

namespace orrery::detail {
namespace {

constexpr std::size_t group_size = CascadeWork::group_size;
constexpr std::uint32_t with_siblings = ~std::uint32_t{0};

} // namespace

void CascadeWalk::push(Waiting waiting) {
    if (waiting_ == stack_.size()) stack_.resize(waiting_ + 1);
    stack_[waiting_++] = waiting;
}

void CascadeWalk::add_children_of(std::uint32_t slot, const void* global) {
    push({database_->catalog().hierarchy.links()[slot].first, with_siblings, global});
}

void CascadeWalk::add_subtree(std::uint32_t slot, const void* above) {
    push({slot, 0, above});
}

void CascadeWalk::run() {
    while (waiting_ != 0) work_->work_out(fill_group());
}

// How many children an entity has cannot be predicted, so nothing here branches on it: each entity offers its next
// sibling to the group and its first child to the stack, and a count moves on only if there was one.
std::size_t CascadeWalk::fill_group() {
    std::size_t end = std::min(waiting_, group_size);
    waiting_ -= end;
    std::copy_n(&stack_[waiting_], end, group_.begin());
    if (stack_.size() < waiting_ + 2 * group_size) stack_.resize(waiting_ + 2 * group_size);

    const Hierarchy::Links* const links = database_->catalog().hierarchy.links().data();
    const ValuePlaces locals(*database_, *local_);
    const ValuePlaces globals(*database_, *global_);
    CascadeNode* const nodes = work_->nodes();
    Waiting* top = &stack_[waiting_];
    std::size_t count = 0;
    for (; count < end && count < group_size; ++count) {
        const auto [slot, sibling_mask, above] = group_[count];
        const std::uint32_t sibling = links[slot].next & sibling_mask;
        const std::uint32_t child = links[slot].first;
        const void* local = locals.of(slot);
        void* global = globals.of(slot);
        if (!local) local = default_local_;
        if (!global) global = work_->lend_global(slot);
        prefetch(local);
        prefetch(global);
        prefetch(&links[child]);
        nodes[count] = {above, local, global, slot};
        group_[end] = {sibling, with_siblings, above};
        end += sibling != 0;
        *top = {child, with_siblings, global};
        top += child != 0;
    }
    waiting_ = static_cast<std::size_t>(std::copy(&group_[count], group_.data() + end, top) - stack_.data());
    return count;
}

} // namespace orrery::detail
