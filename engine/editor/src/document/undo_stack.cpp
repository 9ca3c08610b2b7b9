#include "document/undo_stack.hpp"

#include <algorithm>
#include <utility>

namespace orrery::editor {
namespace {

void complete(std::optional<Change<Value>>& change, const Value& now) {
    if (change && change->before == now) change.reset();
    if (change) change->after = now;
}

void complete_order(Step& step, const std::vector<NodeId>& now) {
    const std::vector<NodeId> was = std::move(step.order->before);
    const auto [old_first, new_first] = std::ranges::mismatch(was, now);
    const auto [old_last, new_last] =
        std::mismatch(was.rbegin(), std::reverse_iterator(old_first), now.rbegin(), std::reverse_iterator(new_first));
    step.order_start = static_cast<std::size_t>(old_first - was.begin());
    step.order = {{{old_first, old_last.base()}, {new_first, new_last.base()}}};
    if (was == now) step.order.reset();
}

} // namespace

Step UndoStack::close(const Contents& contents) {
    Step step = std::exchange(open, {});
    for (auto& [id, change] : step.nodes) change.after = contents.nodes[static_cast<std::size_t>(id)];
    std::erase_if(step.nodes, [](const auto& entry) {
        const auto& [before, after] = entry.second;
        return before == after || (before && after && before->parent == after->parent && before->json == after->json);
    });
    if (step.order) complete_order(step, contents.order);
    complete(step.header, contents.header);
    complete(step.project, contents.project);
    return step;
}

void UndoStack::push(Step step) {
    if (saved_ > done_) saved_.reset();
    steps_.resize(done_);
    steps_.push_back(std::move(step));
    if (++done_ <= capacity) return;
    steps_.pop_front();
    --done_;
    saved_ = saved_ > 0U ? std::optional(*saved_ - 1) : std::nullopt;
}

} // namespace orrery::editor
