#pragma once

#include "pipeline/system.hpp"

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace orrery::detail {

/// A system, or with none an explicit flush, and the phase that it ends up in.
struct Placed {
    System* system;
    Phase phase;
};

/// The systems and flushes of a world or a Schedule, in order of creation.
class SystemList {
public:
    /// Throws if the name is empty or taken.
    System& add(std::string_view name, SystemFunction function);
    void add_flush(Phase phase);
    /// It stops running at once, and is destroyed by `sweep`.
    void remove(System& system);
    /// Destroys the removed systems, once no plan points to them. Those that stood beside one keep its place.
    void sweep();

    System* find(std::string_view name) const;
    System* find(std::uint64_t serial) const;
    std::vector<System*> systems() const;
    /// Changes whenever the order or the access of systems may have.
    std::uint64_t revision() const { return revision_; }
    void touch() { ++revision_; }

    /// All but the manual systems, in running order within each phase. Throws if one stands beside a system that is
    /// not there or is manual, beside itself by way of others, or beside one of another phase than it names.
    std::vector<Placed> order() const;

private:
    /// A flush has no name. A removed system's entry outlives it while others stand beside it.
    struct Entry {
        std::unique_ptr<System> system;
        std::string name;
        SystemOptions last_options;

        const SystemOptions& options() const { return system ? system->options() : last_options; }
        bool live() const { return system && !system->removed; }
    };

    std::vector<Entry> entries_;
    std::map<std::string, System*, std::less<>> by_name_;
    std::uint64_t revision_ = 1;
};

} // namespace orrery::detail
