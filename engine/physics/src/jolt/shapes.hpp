#pragma once

#include "body_spec.hpp"
#include "jolt/jolt.hpp"

#include <Jolt/Physics/Collision/Shape/Shape.h>

#include <expected>
#include <map>
#include <string>

namespace orrery::physics {

/// Makes each shape once, for as long as some body has it. The sizes of one model share its hull or its tree.
/// A flat one is cheap to make, and is not kept here.
class Shapes {
public:
    /// Counts one more user, or says why there can be no such shape.
    std::expected<void, std::string> acquire(const ShapeSpec& spec);
    void release(const ShapeSpec& spec);
    /// Frees those that have no user now. Until then one that is wanted again need not be made again.
    void trim();

    const JPH::Shape* find(const ShapeSpec& spec) const { return entries_.at(spec).shape; }
    std::size_t size() const { return entries_.size(); }

private:
    struct Entry {
        JPH::RefConst<JPH::Shape> shape;
        std::size_t users = 0;
    };
    struct Order {
        bool operator()(const ShapeSpec& a, const ShapeSpec& b) const;
    };

    std::map<ShapeSpec, Entry, Order> entries_;
    std::vector<ShapeSpec> idle_;
};

} // namespace orrery::physics
