#pragma once

#include <orrery/ecs/filter.hpp>

#include <atomic>

namespace orrery::detail {

/// One test or operator of a Filter. It never changes, so filters share it.
struct FilterNode {
    enum class Op : std::uint8_t { Test, And, Or, Not };

    Op op;
    Filter first;
    Filter second;
    FilterTest test{};
    mutable std::atomic<int> references = 1;
};

/// Calls `visit(const FilterTest&)` for each test in a filter.
template <class F>
void each_test(const Filter& filter, const F& visit) {
    const FilterNode* const node = filter.node();
    if (!node) return;
    if (node->op == FilterNode::Op::Test) visit(node->test);
    each_test(node->first, visit);
    each_test(node->second, visit);
}

} // namespace orrery::detail
