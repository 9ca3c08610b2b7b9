// What a snapshot file holds. It is itself written as a described value, so the names of these fields are the format.
#pragma once

#include "archive/schema.hpp"

#include <orrery/app/catalog.hpp>
#include <orrery/ecs/detail/world_image.hpp>

namespace orrery::replay {

// The two components that no catalog has.
inline constexpr std::string_view name_key = "orrery::Name";
inline constexpr std::string_view parent_key = "orrery::Parent";

struct Contents {
    /// Values of one type, one after another.
    struct Values {
        std::string key;
        std::uint32_t type = 0;
        std::string bytes;
    };
    struct Table {
        std::vector<std::uint32_t> slots;
        std::vector<Values> columns;
    };
    struct ByEntity {
        std::vector<Entity> entities;
        Values values;
    };
    struct Log {
        std::string owner;
        bool is_set = false;
        std::vector<std::uint64_t> marked;
        std::vector<std::uint64_t> members;
        std::vector<Entity> departed;
        std::vector<ByEntity> last_values;
    };
    struct Channel {
        std::uint64_t count = 0;
        Values events;
        std::vector<detail::ReaderImage> readers;
    };

    detail::PipelineImage pipeline;
    std::vector<std::uint32_t> generations; ///< by slot
    std::vector<std::uint32_t> free_slots;  ///< the next to be used first
    std::vector<Table> tables;
    std::vector<ByEntity> sparse;
    std::vector<std::uint32_t> children; ///< the slots with a parent, siblings in order
    std::vector<Log> logs;
    std::vector<Channel> channels;
    std::vector<Values> resources;
    std::vector<Values> saved;
};

/// A file that has been unpacked.
struct SnapshotFile {
    Schema schema;
    Contents contents;
    std::size_t unpacked_size = 0;
};

/// `schema` has the types of the values in `contents`.
std::string pack(SchemaWriter& schema, const Contents& contents);
/// Throws Unreadable. What it returns has slots that are in range and used once, but its values are still unread.
SnapshotFile unpack(std::string_view bytes);

} // namespace orrery::replay
