#pragma once

#include <orrery/ecs/entity.hpp>

#include <cstddef>
#include <vector>

namespace orrery {

/// The ids of the entities that one call spawned, in order. It owns them, and keeps a run of new slots as two numbers.
class Batch {
public:
    class Iterator {
    public:
        using value_type = Entity;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        Iterator(const Batch& batch, std::size_t place) : batch_(&batch), place_(place) {}

        Entity operator*() const { return (*batch_)[place_]; }
        Iterator& operator++() {
            ++place_;
            return *this;
        }
        Iterator operator++(int) { return {*batch_, place_++}; }
        bool operator==(const Iterator&) const = default;

    private:
        const Batch* batch_ = nullptr;
        std::size_t place_ = 0;
    };
    using value_type = Entity;
    using const_iterator = Iterator;

    /// Those in `listed`, and then `fresh` in slots that are used for the first time, from `first_fresh`.
    explicit Batch(std::vector<Entity> listed, std::uint32_t first_fresh = 0, std::size_t fresh = 0)
        : listed_(static_cast<std::vector<Entity>&&>(listed)), first_fresh_(first_fresh), fresh_(fresh) {}

    std::size_t size() const { return listed_.size() + fresh_; }
    bool empty() const { return size() == 0; }
    Entity operator[](std::size_t place) const {
        if (place < listed_.size()) return listed_[place];
        return {first_fresh_ + static_cast<std::uint32_t>(place - listed_.size()), 0};
    }
    Iterator begin() const { return {*this, 0}; }
    Iterator end() const { return {*this, size()}; }

private:
    std::vector<Entity> listed_;
    std::uint32_t first_fresh_;
    std::size_t fresh_;
};

} // namespace orrery
