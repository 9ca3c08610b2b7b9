#include "tracking/filter_node.hpp"

namespace orrery {

using Op = detail::FilterNode::Op;

Filter::Filter(const detail::FilterTest& test) : node_(new detail::FilterNode{Op::Test, {}, {}, test}) {}

Filter::Filter(const Filter& other) : node_(other.node_) {
    if (node_) ++node_->references;
}

Filter::~Filter() {
    if (!node_ || --node_->references != 0) return;
    if (node_->op == Op::Test) node_->test.destroy(node_->test.context);
    delete node_;
}

Filter operator&&(const Filter& a, const Filter& b) {
    return Filter(new detail::FilterNode{Op::And, a, b});
}

Filter operator||(const Filter& a, const Filter& b) {
    return Filter(new detail::FilterNode{Op::Or, a, b});
}

Filter operator!(const Filter& filter) {
    return Filter(new detail::FilterNode{Op::Not, filter});
}

} // namespace orrery
