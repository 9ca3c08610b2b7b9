#pragma once

#include "staged_scene.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace orrery::scene {

/// Finds the children of entities in one stretch of a staged scene, in logarithmic time.
class ChildIndex {
public:
    struct Named {
        std::size_t child = nobody;
        /// Whether a sibling has that name too.
        bool repeated = false;
    };

    ChildIndex(const StagedScene& scene, std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            by_parent_.emplace_back(scene.entities[i].parent, i);
            add_name(scene.entities[i], i);
        }
        std::ranges::sort(by_parent_);
    }

    /// Nobody, if it has fewer.
    std::size_t nth(std::size_t parent, std::size_t place) const {
        const auto children = std::ranges::equal_range(by_parent_, parent, {}, &Link::first);
        return place < children.size() ? children[static_cast<std::ptrdiff_t>(place)].second : nobody;
    }
    Named named(std::size_t parent, std::string_view name) const {
        const auto fits = [&](auto at) {
            return at != by_name_.end() && std::get<0>(*at) == parent && std::get<1>(*at) == name;
        };
        const auto first = by_name_.lower_bound({parent, std::string(name), 0});
        return fits(first) ? Named{std::get<2>(*first), fits(std::next(first))} : Named{};
    }

    /// Call these before and after an entity is renamed.
    void remove_name(const StagedEntity& entity, std::size_t place) {
        if (entity.name) by_name_.erase({entity.parent, *entity.name, place});
    }
    void add_name(const StagedEntity& entity, std::size_t place) {
        if (entity.name) by_name_.emplace(entity.parent, *entity.name, place);
    }

private:
    using Link = std::pair<std::size_t, std::size_t>;

    std::vector<Link> by_parent_;
    std::set<std::tuple<std::size_t, std::string, std::size_t>> by_name_;
};

} // namespace orrery::scene
