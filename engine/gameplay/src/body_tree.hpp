#pragma once

#include "body.hpp"

#include <orrery/ecs/workers.hpp>

#include <span>
#include <vector>

namespace orrery {

/// A search for what a body touches, other than itself, its team and `spared`.
struct Probe {
    Body body;
    Entity spared{};
    /// Finds only the earliest touch, and of equally early ones that with the lowest id.
    bool first_only = false;
};

/// What a list of probes found.
class Touches {
public:
    /// By rising id.
    std::span<const Touch> of(std::size_t probe) const;

private:
    friend class BodyTree;
    static constexpr std::size_t batch_size = 256;

    struct Batch {
        std::vector<Touch> touches;
        std::size_t starts[batch_size + 1] = {};
    };
    std::vector<Batch> batches_;
    /// Each probe's place in the batches.
    std::vector<std::uint32_t> turns_;
};

/// One frame's spatial index: a tree of boxes that move with the bodies in them. There is no cell size to suit, and a
/// long path is not a large box. Building takes n log n, and a probe about log n and what it finds.
class BodyTree {
public:
    explicit BodyTree(std::vector<Body> bodies);

    Touches search(std::span<const Probe> probes, Workers workers) const;

private:
    struct Node {
        /// The bounds of the centres and radii, at each end of the frame.
        Vec4 from_low, from_high, to_low, to_high;
        /// If all are in one.
        std::int64_t team;
        std::uint32_t lowest_slot;
        /// A leaf's first body, or else the first of two children.
        std::uint32_t first;
        /// Of a leaf's bodies; 0 in other nodes.
        std::uint32_t count;
        /// Whether the centres are closer together than the bodies are wide.
        bool crowded;
    };

    static Node enclose(std::span<const Body> bodies);
    static std::size_t split(const Node& node, std::span<Body> bodies, bool evenly);
    static double earliest(const Node& node, const Body& body);
    void build(std::size_t node, std::span<Body> bodies, int depth);
    void search(const Probe& probe, std::vector<Touch>& found) const;

    std::vector<Body> bodies_;
    std::vector<Node> nodes_;
};

} // namespace orrery
