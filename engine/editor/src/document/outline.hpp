#pragma once

#include "document/contents.hpp"

#include <span>

namespace orrery::editor {

/// Each node's children in the file's order, in two arrays.
class Outline {
public:
    void forget() { starts_.clear(); }

    std::span<const NodeId> children(const Contents& contents, NodeId parent) {
        if (starts_.empty()) build(contents);
        const auto index = static_cast<std::size_t>(parent);
        if (index + 1 >= starts_.size()) return {};
        return std::span(children_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
    }

private:
    void build(const Contents& contents) {
        const auto parent_of = [&](NodeId id) { return static_cast<std::size_t>(contents.find(id)->parent); };
        starts_.assign(contents.nodes.size() + 1, 0);
        for (const NodeId id : contents.order) ++starts_[parent_of(id)];
        for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
        children_.resize(contents.order.size());
        for (auto id = contents.order.rbegin(); id != contents.order.rend(); ++id)
            children_[--starts_[parent_of(*id)]] = *id;
    }

    std::vector<std::uint32_t> starts_;
    std::vector<NodeId> children_;
};

} // namespace orrery::editor
