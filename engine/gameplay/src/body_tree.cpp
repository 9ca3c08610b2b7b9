#include "body_tree.hpp"

#include <bit>
#include <numeric>

namespace orrery {
namespace {

constexpr std::size_t leaf_size = 8;
// Splitting at the middle isolates outliers quickly, but only halving the count bounds the depth.
constexpr int max_uneven_depth = 64, max_depth = max_uneven_depth + 32;
// A box must never turn away what the exact test would accept after its own rounding.
constexpr double reach_margin = 1 + 1e-6, time_margin = 1e-12;

// The compiler turns glm's min and max into four scalar steps each.
using Lanes = float __attribute__((vector_size(sizeof(Vec4))));

Lanes lanes(const Vec4& vector) {
    return std::bit_cast<Lanes>(vector);
}
Lanes lower(Lanes a, Lanes b) {
    return a < b ? a : b;
}
Lanes higher(Lanes a, Lanes b) {
    return a > b ? a : b;
}

/// Moves those that pass to the front, and counts them. It has no branch to mispredict, as std::partition does.
template <class F>
std::size_t sift(std::span<Body> bodies, F passes) {
    std::size_t count = 0;
    for (Body& place : bodies) {
        const bool passed = passes(place);
        std::swap(place, bodies[count]);
        count += passed;
    }
    return count;
}

/// Whether the body is beyond one face of a moving box for the whole frame. Most tests end here, in floats and with one
/// branch.
inline bool stays_clear(const Body& body, const Vec4& from_low, const Vec4& from_high, const Vec4& to_low,
                        const Vec4& to_high) {
    const Lanes from = lanes(body.from), to = lanes(body.to);
    const Lanes gap =
        higher(lower(lanes(from_low) - from, lanes(to_low) - to), lower(from - lanes(from_high), to - lanes(to_high)));
    return std::max(std::max(gap[0], gap[1]), gap[2]) >
           (body.radius() + from_high.w) * static_cast<float>(reach_margin);
}

/// Each probe's turn, row by row through a grid over the box. Neighbours take the same way down the tree, and find it
/// in the cache and the branch predictor. Only speed depends on how well the grid fits.
std::vector<std::uint32_t> take_turns(std::span<const Probe> probes, const Vec4& low, const Vec4& high) {
    const Vec4 size = high - low;
    // The grid is on the two widest axes.
    const int across = size.x < std::min(size.y, size.z) ? 1 : 0, along = size.z > std::min(size.x, size.y) ? 2 : 1;
    const auto side = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(probes.size())) + 1);
    const auto cell = [&](const Vec4& place, int axis) {
        const float share = (place[axis] - low[axis]) / size[axis];
        return static_cast<std::uint32_t>(std::min(std::max(0.0F, share), 1.0F) * static_cast<float>(side - 1));
    };
    std::vector<std::uint32_t> turns(probes.size()), next(std::size_t{side} * side);
    for (std::size_t i = 0; i < probes.size(); ++i)
        ++next[turns[i] = cell(probes[i].body.from, along) * side + cell(probes[i].body.from, across)];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), std::uint32_t{0});
    for (std::uint32_t& turn : turns) turn = next[turn]++;
    return turns;
}

} // namespace

BodyTree::BodyTree(std::vector<Body> bodies) : bodies_(std::move(bodies)) {
    std::erase_if(bodies_, [](const Body& body) { return !body.valid(); });
    if (bodies_.empty()) return;
    nodes_.reserve(bodies_.size() / 2 + 1);
    nodes_.emplace_back();
    build(0, bodies_, 0);
}

BodyTree::Node BodyTree::enclose(std::span<const Body> bodies) {
    const Body& one = bodies.front();
    Lanes from_low = lanes(one.from), from_high = from_low, to_low = lanes(one.to), to_high = to_low;
    std::int64_t other_teams = 0;
    std::uint32_t lowest_slot = one.entity.index();
    for (const Body& body : bodies) {
        from_low = lower(from_low, lanes(body.from));
        from_high = higher(from_high, lanes(body.from));
        to_low = lower(to_low, lanes(body.to));
        to_high = higher(to_high, lanes(body.to));
        other_teams |= body.team ^ one.team;
        lowest_slot = std::min(lowest_slot, body.entity.index());
    }
    Node node{std::bit_cast<Vec4>(from_low), std::bit_cast<Vec4>(from_high),         std::bit_cast<Vec4>(to_low),
              std::bit_cast<Vec4>(to_high),  other_teams ? Body::no_team : one.team, lowest_slot};
    const Lanes size = higher(from_high - from_low, to_high - to_low);
    node.crowded = std::max({size[0], size[1], size[2]}) <= node.from_high.w;
    return node;
}

// Parts the bodies by whatever differs most: place, destination or radius. Returns the size of the first part.
std::size_t BodyTree::split(const Node& node, std::span<Body> bodies, bool evenly) {
    // Place cannot part a crowd, and its own team's probes would have to look at every member.
    if (node.crowded && !evenly) {
        const std::int64_t team = bodies[bodies.size() / 2].team;
        const auto member = [team](const Body& body) { return body.team == team; };
        const auto members = static_cast<std::size_t>(std::ranges::count_if(bodies, member));
        if (members < bodies.size() && members >= bodies.size() / 4) return sift(bodies, member);
    }

    Vec4 Body::* end = &Body::from;
    int axis = 0;
    float widest = 0, middle = 0;
    const auto consider = [&](Vec4 Body::* which, const Vec4& low, const Vec4& high) {
        for (int i = 0; i < 4; ++i) {
            if (high[i] - low[i] <= widest) continue;
            widest = high[i] - low[i];
            middle = low[i] / 2 + high[i] / 2;
            end = which;
            axis = i;
        }
    };
    consider(&Body::from, node.from_low, node.from_high);
    consider(&Body::to, node.to_low, node.to_high);

    if (!evenly) {
        const std::size_t below = sift(bodies, [&](const Body& body) { return (body.*end)[axis] < middle; });
        if (below != 0 && below != bodies.size()) return below;
    }
    const std::size_t half = bodies.size() / 2;
    std::ranges::nth_element(bodies, bodies.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Body& body) { return std::pair((body.*end)[axis], body.entity); });
    return half;
}

void BodyTree::build(std::size_t node, std::span<Body> bodies, int depth) {
    nodes_[node] = enclose(bodies);
    if (bodies.size() <= leaf_size) {
        nodes_[node].first = static_cast<std::uint32_t>(bodies.data() - bodies_.data());
        nodes_[node].count = static_cast<std::uint32_t>(bodies.size());
        return;
    }
    const std::size_t part = split(nodes_[node], bodies, depth >= max_uneven_depth), children = nodes_.size();
    nodes_[node].first = static_cast<std::uint32_t>(children);
    nodes_.resize(children + 2);
    build(children, bodies.first(part), depth + 1);
    build(children + 1, bodies.subspan(part), depth + 1);
}

// No body in the node is touched before this time.
double BodyTree::earliest(const Node& node, const Body& body) {
    if (body.team != Body::no_team && body.team == node.team) return never;
    const double reach = static_cast<double>(body.radius()) + node.from_high.w, wide_reach = reach * reach_margin;
    const glm::dvec3 from(body.from), to(body.to);
    const glm::dvec3 from_low = from - glm::dvec3(node.from_low), from_high = from - glm::dvec3(node.from_high);
    const glm::dvec3 to_low = to - glm::dvec3(node.to_low), to_high = to - glm::dvec3(node.to_high);

    // The gap to each face changes evenly through the frame, and all must be closed at once.
    double enter = 0, leave = 1;
    const auto clip = [&](double before, double after) {
        if (before > 0)
            enter = std::max(enter, after > 0 ? never : before / (before - after) - time_margin);
        else if (after > 0)
            leave = std::min(leave, before / (before - after));
    };
    for (int i = 0; i < 3; ++i) {
        clip(-from_low[i] - wide_reach, -to_low[i] - wide_reach);
        clip(from_high[i] - wide_reach, to_high[i] - wide_reach);
    }
    if (enter > leave) return never;
    if (!node.crowded) return enter;

    // A crowd is round, and a box's corners would let a probe in to test all of it. For bodies that coincide this is
    // their exact time, so that the lowest id settles a tie without a look at the rest.
    const double spread = std::max(distance(from_low, from_high), distance(to_low, to_high)) / 2;
    if (node.from_low == node.from_high && node.to_low == node.to_high) return time_to_reach(from_low, to_low, reach);
    const double round = time_to_reach((from_low + from_high) / 2.0, (to_low + to_high) / 2.0, wide_reach + spread);
    return round == never ? never : std::max(enter, round - time_margin);
}

void BodyTree::search(const Probe& probe, std::vector<Touch>& found) const {
    const Body& body = probe.body;
    if (!body.valid()) return;

    struct Visit {
        double time;
        std::uint32_t slot;
        std::uint32_t node;
        auto operator<=>(const Visit&) const = default;
    };
    const auto near = [&](std::uint32_t index) {
        const Node& node = nodes_[index];
        return !stays_clear(body, node.from_low, node.from_high, node.to_low, node.to_high);
    };
    const auto visit = [&](std::uint32_t node) {
        return Visit{earliest(nodes_[node], body), nodes_[node].lowest_slot, node};
    };
    Touch best;
    const auto beats_best = [&](double time, std::uint32_t slot) {
        return time < best.time || (time == best.time && slot < best.other.index());
    };

    const auto start = static_cast<std::ptrdiff_t>(found.size());
    Visit pending[max_depth + 1];
    pending[0] = {0, 0, 0};
    for (std::size_t size = 1; size > 0;) {
        const Visit next = pending[--size];
        if (!beats_best(next.time, next.slot)) continue;
        const Node& node = nodes_[next.node];
        if (node.count == 0) {
            const bool left = near(node.first), right = near(node.first + 1);
            if (left && right) {
                Visit sooner = visit(node.first), later = visit(node.first + 1);
                if (later < sooner) std::swap(sooner, later);
                pending[size++] = later;
                pending[size++] = sooner;
            } else {
                // With no choice to make, the exact test can wait for the next fork.
                pending[size] = {next.time, next.slot, node.first + right};
                size += left != right;
            }
            continue;
        }
        for (const Body& other : std::span(bodies_).subspan(node.first, node.count)) {
            if (stays_clear(body, other.from, other.from, other.to, other.to)) continue;
            if (other.entity == body.entity || other.entity == probe.spared) continue;
            if (body.team != Body::no_team && body.team == other.team) continue;
            const Touch touch = touch_between(body, other);
            if (!beats_best(touch.time, other.entity.index())) continue;
            if (probe.first_only)
                best = touch;
            else
                found.push_back(touch);
        }
    }
    if (best.other) found.push_back(best);
    std::ranges::sort(found.begin() + start, found.end(), {}, &Touch::other);
}

Touches BodyTree::search(std::span<const Probe> probes, Workers workers) const {
    Touches result;
    if (nodes_.empty()) return result;
    result.turns_ = take_turns(probes, nodes_[0].from_low, nodes_[0].from_high);
    std::vector<const Probe*> queue(probes.size());
    for (std::size_t i = 0; i < probes.size(); ++i) queue[result.turns_[i]] = &probes[i];

    result.batches_.resize((probes.size() + Touches::batch_size - 1) / Touches::batch_size);
    workers.parallel_for(probes.size(), Touches::batch_size, [&](std::size_t begin, std::size_t end) {
        Touches::Batch& batch = result.batches_[begin / Touches::batch_size];
        // Fetched together, the cache misses overlap.
        std::vector<Probe> fetched;
        fetched.reserve(end - begin);
        for (std::size_t i = begin; i < end; ++i) fetched.push_back(*queue[i]);
        for (std::size_t i = begin; i < end; ++i) {
            search(fetched[i - begin], batch.touches);
            batch.starts[i - begin + 1] = batch.touches.size();
        }
    });
    return result;
}

std::span<const Touch> Touches::of(std::size_t probe) const {
    if (batches_.empty()) return {};
    const Batch& batch = batches_[turns_[probe] / batch_size];
    const std::size_t* start = &batch.starts[turns_[probe] % batch_size];
    return std::span(batch.touches).subspan(start[0], start[1] - start[0]);
}

} // namespace orrery
