// Saving and restoring a BodySync.
#include "body_sync.hpp"

namespace orrery::physics {

void BodySync::save(Saved& saved) const {
    saved.steps_to_frame_end = steps_to_frame_end_;
    saved.links = links_;
    saved.anchorings = anchorings_;
    saved.parents.clear();
    for (const auto& [entity, frame] : parents_) saved.parents.push_back({entity, frame});
    saved.driven = driven_;
    saved.steered = steered_;
    saved.restless = restless_;
    saved.carried = carried_;
}

void BodySync::restore(const Saved& saved) {
    for (const Link& link : links_)
        if (link.entity) handles_[link.entity.index()] = no_body;
    links_ = saved.links;
    for (Handle body = 0; body < links_.size(); ++body) {
        const Entity entity = links_[body].entity;
        if (!entity) continue;
        if (entity.index() >= handles_.size()) handles_.resize(std::size_t{entity.index()} + 1, no_body);
        handles_[entity.index()] = body;
    }

    steps_to_frame_end_ = saved.steps_to_frame_end;
    anchorings_ = saved.anchorings;
    parents_.clear();
    for (const auto& [entity, frame] : saved.parents) parents_.emplace_hint(parents_.end(), entity, frame);
    driven_ = saved.driven;
    steered_ = saved.steered;
    restless_ = saved.restless;
    carried_ = saved.carried;
    marked_.clear();
}

} // namespace orrery::physics
