// A world's state as plain data, but for its resources. The module `replay` makes snapshots of it.
#pragma once

#include <orrery/ecs/detail/copies.hpp>
#include <orrery/ecs/detail/entity_range.hpp>
#include <orrery/ecs/detail/hierarchy_links.hpp>
#include <orrery/ecs/time.hpp>

#include <string>
#include <vector>

namespace orrery::detail {

class Channel;

/// Says how values that are not trivial are copied. It is asked only about those that there are, and throws for a type
/// that cannot be.
class Copiers {
public:
    virtual Copier of_component(const Component& component) const = 0;
    virtual Copier of_event(std::string_view name) const = 0;

protected:
    ~Copiers() = default;
};

struct IdsImage {
    std::vector<Record> records; ///< of the slots that were ever used; a record's table counts from 1 in `tables`
    std::uint32_t free = 0;      ///< the first free slot
    std::uint32_t live = 0;
};

struct TableImage {
    std::vector<Component*> components;
    std::vector<Entity> entities;
    std::vector<Copies> columns; ///< one for each component, unless there are no entities
};

/// One component of some entities.
struct ValuesImage {
    Component* component;
    std::vector<Entity> entities;
    Copies values;
};

/// What a tracked set or a change filter has yet to report. Sets of slots have a bit for each.
struct LogImage {
    std::string owner;
    bool is_set = false;
    std::vector<std::uint64_t> marked;
    // Of a tracked set
    bool filter_is_new = false;
    std::vector<std::uint64_t> members;
    std::vector<Entity> departed;
    std::vector<ValuesImage> last_values; ///< each in the order of `departed`
};

struct ReaderImage {
    std::string system; ///< empty for an EventReader
    std::uint64_t unread = 0;
    std::uint64_t missed = 0;
};

struct ChannelImage {
    Channel* channel;
    Copies events;
    std::vector<ReaderImage> readers;
};

struct SystemImage {
    std::string name;
    bool enabled = true;
    bool had_start = false;
    double waited = 0;
    double into_interval = 0;
    std::uint32_t into_every = 0;
    std::uint64_t random_frame = 0;
    std::uint64_t runs_in_frame = 0;
};

struct PipelineImage {
    Time time;
    TimeSettings time_settings;
    std::uint64_t seed = 0;
    bool started = false;
    std::vector<SystemImage> systems; ///< those that are not as they were made
    std::vector<std::string> disabled_phases;
};

/// It points into one world, and can be restored only there.
struct WorldImage {
    IdsImage ids;
    std::vector<TableImage> tables; ///< in the order of iteration, the empty ones too
    std::vector<ValuesImage> sparse;
    std::vector<HierarchyLinks> links;
    std::vector<LogImage> logs;
    std::vector<ChannelImage> channels; ///< those with something unread
    PipelineImage pipeline;
    /// Whether other code may have made it, whose tracked sets had other terms.
    bool foreign = false;
};

// Both throw, changing nothing in the world, during a frame or a loop over a query.

/// It uses the image's memory again.
void take_image(const World& world, const Copiers& copiers, WorldImage& image);
/// If the image is from after the first frame and this world has had none, OnStart runs first.
void restore_image(World& world, const WorldImage& image);

/// Null if the world has no events of that name.
Channel* find_channel(const World& world, std::string_view name);
const std::string& name_of(const Channel& channel);
const TypeInfo& type_of(const Channel& channel);

} // namespace orrery::detail
