// What a world tells of its pipeline.
#pragma once

#include <orrery/ecs/entity.hpp>

#include <string>
#include <vector>

namespace orrery {

/// How a system is called, which follows from its parameters.
enum class SystemForm : std::uint8_t { PerEntity, PerTable, PerFrame, WholeWorld };

/// A system's declaration, and what it matches now. Components and resources go by name.
struct SystemInfo {
    Entity entity; ///< null in a Schedule
    std::string name;
    std::string phase; ///< empty for a manual system, and in a Schedule
    SystemForm form = SystemForm::PerFrame;
    bool enabled = true;
    bool multi_threaded = false;
    bool main_thread = false;
    bool has_commands = false;
    bool conditional = false;
    double interval = 0;            ///< seconds, or 0
    std::uint32_t every = 1;        ///< frames
    std::vector<std::string> reads; ///< components that it does not also write
    std::vector<std::string> writes;
    std::vector<std::string> resource_reads;
    std::vector<std::string> resource_writes;
    std::vector<std::string> owns;      ///< components that name it as their owner
    std::vector<std::string> publishes; ///< events
    std::vector<std::string> receives;
    std::vector<std::string> defers; ///< components that it declares in its Commands
    std::size_t tables = 0;          ///< of a per-entity or per-table system: those with a matching row
    std::size_t rows = 0;
    /// The systems since the last sync point that it directly waits for, given today's tables.
    std::vector<std::string> waits_for;
    /// The neighbours with which it takes turns on blocks of rows, once the rows outgrow the cache.
    std::vector<std::string> fused_with;
};

/// A system or a sync point.
struct PipelineStep {
    enum class Kind : std::uint8_t {
        System,
        EndSync,      ///< the end of a phase or a Schedule
        FlushSync,    ///< an explicit flush()
        DeclaredSync, ///< the next system uses what an earlier one's commands declare
    };

    Kind kind = Kind::System;
    std::string phase;
    SystemInfo system;  ///< of a system
    std::string reason; ///< of a sync point, in words
};

} // namespace orrery
