// Why a system does or does not reach an entity, and why it waits for others.
#pragma once

#include <orrery/ecs/entity.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace orrery {

class World;

/// One thing that a query asks of an entity.
struct TermMatch {
    enum class Kind : std::uint8_t { Required, Optional, Excluded, AnyOf, Changed, Added, Filter };

    Kind kind = Kind::Required;
    std::vector<std::string> components; ///< one, for the first three kinds
    bool holds = true;
    bool writes = false;
};

/// One of a system's ways to entities, and whether it leads to a certain one.
struct QueryMatch {
    enum class Source : std::uint8_t { Rows, Query, TrackedSet, Cascade, SubWorld };
    /// What a tracked set has to report of the entity.
    enum class News : std::uint8_t { None, Added, Changed };

    Source source = Source::Rows;
    /// A sub-world has one AnyOf. Changed, Added and Filter are asked only of an entity that passes the rest.
    std::vector<TermMatch> terms;
    News news = News::None;

    bool matches() const { return std::ranges::all_of(terms, &TermMatch::holds); }
};

/// What the system's parameters would make of a live entity if it ran now. It changes nothing. A whole-world system has
/// none to ask.
std::vector<QueryMatch> match_entity(World& world, Entity system, Entity entity);

/// Something that two systems use, and one at least writes or publishes.
struct Contended {
    enum class Kind : std::uint8_t { Component, Resource, Event };

    Kind kind = Kind::Component;
    std::string name;
    bool earlier_writes = false;
    bool later_writes = false;
};

/// Why one system cannot start until an earlier one has finished.
struct Wait {
    std::string system;
    std::vector<Contended> over;
    bool keep_order = false; ///< both capture state or ask for the main thread
};

/// All that comes between a system and the start of its phase.
struct Waits {
    /// Those that it directly waits for, given today's tables, since whichever of the two below is set.
    std::vector<Wait> systems;
    std::string whole_world_system;
    std::string sync_point; ///< its reason
};

/// Empty for a manual system. Throws if it is no system of this world.
Waits waits_of(World& world, Entity system);

} // namespace orrery
