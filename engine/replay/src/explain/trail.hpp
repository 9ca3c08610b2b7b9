#pragma once

#include <orrery/reflect/object.hpp>
#include <orrery/replay/history.hpp>

namespace orrery::replay {

using SharedCause = std::shared_ptr<const Cause>;
/// Puts a reference to an entity into words.
using EntityLabel = std::function<std::string(Entity)>;

/// What has happened to one component of one entity.
class Trail {
public:
    /// `type` is null for a component that is not registered, whose `plain_size` bytes are then compared.
    Trail(ComponentId component, const reflect::Type* type, std::optional<std::size_t> plain_size, std::size_t depth);

    ComponentId component() const { return component_; }
    bool present() const { return !entries_.empty() && entries_.back().after; }

    /// Takes note of the value as it is now, or with null that there is none.
    void note(const void* value, const SharedCause& cause, bool handed);
    /// Forgets what came after `frame`, and all of it unless the rest leads to `value`. False if nothing is left.
    bool rewind(std::uint64_t frame, const void* value);

    /// All but the key.
    ComponentHistory history(const EntityLabel& label) const;

private:
    struct Held {
        std::uint64_t hash = 0;
        std::optional<reflect::Object> copy;
    };
    struct Entry {
        Change::Kind kind;
        SharedCause cause;
        std::shared_ptr<const Held> before;
        std::shared_ptr<const Held> after;
        std::uint64_t fields = 0; // a bit for each that it gave its value
        std::uint64_t gap = 0;    // the same for the changes that followed it and were let go
    };

    std::uint64_t hash_of(const void* value) const;
    std::uint64_t differing_fields(const Held& a, const Held& b) const;
    void append(Entry entry);

    ComponentId component_;
    const reflect::Type* type_;
    std::optional<std::size_t> plain_size_;
    std::size_t depth_;
    std::vector<Entry> entries_;
    SharedCause handed_;
};

} // namespace orrery::replay
