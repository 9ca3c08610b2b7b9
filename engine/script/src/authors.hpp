#pragma once

#include <orrery/ecs/deferral.hpp>
#include <orrery/ecs/probe.hpp>

#include <optional>

namespace orrery::scripting {

/// Tells a world's probes whose script asked for each change that waits in a queue.
///
/// Notes go between the changes. None goes into an empty queue, which must stay empty as it would without a probe.
class Authors {
public:
    Authors(World& world, Deferral& changes) : world_(world), changes_(changes) {}

    /// What is queued from now on is this script's. Only under a hold.
    void sign(const std::string& file, Entity entity);
    /// The same for the script whose change is being carried out.
    void carry_on();
    /// Deferral::apply.
    void apply();

private:
    struct Author {
        std::string file;
        Entity entity;
    };

    void switch_to(Author author);
    void begin_round();

    World& world_;
    Deferral& changes_;
    Author first_; // of the changes before any note
    Author current_;
    std::optional<ProbePart> part_;
    bool applying_ = false;
};

} // namespace orrery::scripting
