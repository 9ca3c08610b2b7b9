#include "tracking/bound_filter.hpp"

#include "tracking/value_index.hpp"

namespace orrery::detail {

using Op = FilterNode::Op;

BoundFilter::BoundFilter(Filter filter, const Database& database) : filter_(filter), database_(&database) {
    if (filter.node()) add(filter);
}

void BoundFilter::add(const Filter& filter) {
    const FilterNode* const node = filter.node();
    const std::size_t own = steps_.size();
    steps_.push_back({node});
    if (!node) return;
    if (node->op == Op::Test) {
        steps_[own].component = database_->find(*node->test.component);
        return;
    }
    add(node->first);
    steps_[own].second = steps_.size();
    if (node->op != Op::Not) add(node->second);
}

bool BoundFilter::passes(std::size_t step, Entity entity) const {
    const auto& [node, component, second] = steps_[step];
    if (!node) return true;
    switch (node->op) {
    case Op::And: return passes(step + 1, entity) && passes(second, entity);
    case Op::Or: return passes(step + 1, entity) || passes(second, entity);
    case Op::Not: return !passes(step + 1, entity);
    case Op::Test: break;
    }
    const auto [column, row] = database_->cell(entity, component);
    return column && node->test.passes(column->at(row), node->test.context);
}

bool BoundFilter::narrow(std::span<ValueIndex* const> indexes, std::vector<Entity>& out) const {
    return !steps_.empty() && narrow(0, indexes, out);
}

bool BoundFilter::narrow(std::size_t step, std::span<ValueIndex* const> indexes, std::vector<Entity>& out) const {
    const auto& [node, component, second] = steps_[step];
    if (!node || node->op == Op::Not) return false;
    if (node->op == Op::And) return narrow(step + 1, indexes, out) || narrow(second, indexes, out);
    if (node->op == Op::Or) return narrow(step + 1, indexes, out) && narrow(second, indexes, out);

    for (ValueIndex* index : indexes) {
        if (&index->type() != node->test.index) continue;
        index->update();
        index->each(node->test.key_hash, node->test.context, [&](Entity entity) { out.push_back(entity); });
        return true;
    }
    return false;
}

} // namespace orrery::detail
