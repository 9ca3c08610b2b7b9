#pragma once

#include <orrery/ecs/detail/tracked_base.hpp>

#include <vector>

namespace orrery::detail {

struct LogImage;

/// Copies of the listed components of entities that have left a tracked set.
class LastValues {
public:
    struct Kept {
        Component* component;
        TypeInfo type; ///< a copy, as the values may outlive the world
        Copy copy;
        std::uint32_t field;
        bool required;
    };

    explicit LastValues(std::vector<Kept> kept) : kept_(std::move(kept)) {}
    LastValues(const LastValues&) = delete;
    LastValues& operator=(const LastValues&) = delete;
    ~LastValues() { clear(); }

    /// Adds a row for an entity, with no values yet.
    std::uint32_t add(Entity entity);
    /// Copies the values that the row's entity has now, in place of any before.
    void update(std::uint32_t row, const Database& database);
    void clear();
    void save(LogImage& image) const;
    /// Leaves out an entity for which the image lacks a required value.
    void restore(const LogImage& image);

    std::uint32_t size() const { return static_cast<std::uint32_t>(entities_.size()); }
    Entity entity(std::uint32_t row) const { return entities_[row]; }
    /// Sets each kept field's pointer, to null where the entity had none.
    void get(std::uint32_t row, const void** fields) const;

private:
    struct Value {
        void* memory;
        bool present;
    };

    void destroy(std::size_t value);

    std::vector<Kept> kept_;
    std::vector<Entity> entities_;
    std::vector<Value> values_; // one for each of kept_ in each row
    Arena arena_;
};

} // namespace orrery::detail
